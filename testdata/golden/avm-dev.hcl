name     = "shop"
location = "westeurope"
target   = "avm"
