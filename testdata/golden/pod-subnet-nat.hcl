name                 = "shop"
location             = "westeurope"
network_plugin_mode  = "pod-subnet"
api_vnet_integration = true
outbound_type        = "userAssignedNATGateway"
authorized_ip_ranges = ["203.0.113.7", "198.51.100.0/24"]
tags                 = { team = "platform", "cost center" = "$${literal} \"4711\"" }
