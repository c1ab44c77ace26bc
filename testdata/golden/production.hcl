name     = "shop"
location = "westeurope"
