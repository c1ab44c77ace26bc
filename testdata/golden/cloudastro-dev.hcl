name     = "shop"
location = "westeurope"
target   = "cloudastro"
