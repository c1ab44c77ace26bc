name            = "shop"
location        = "westeurope"
acns_security   = true
acns_policy     = "L7"
acns_policy_via = "azurerm"
