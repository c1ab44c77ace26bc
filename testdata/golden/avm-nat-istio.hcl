name                 = "shop"
location             = "westeurope"
network_plugin_mode  = "pod-subnet"
api_vnet_integration = true
outbound_type        = "userAssignedNATGateway"
authorized_ip_ranges = ["203.0.113.7", "198.51.100.0/24"]
tags                 = { team = "platform", "cost center" = "$${literal} \"4711\"" }
target               = "avm"
istio                = true
istio_revision       = "asm-1-30"
kubernetes_version   = "1.35"
acns_security        = true
acns_policy          = "None"
min_nodes            = 3
max_nodes            = 3
