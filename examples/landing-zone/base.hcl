# What the three environments share, on top of the landing-zone preset.

location    = "westeurope"
acns_policy = "L7"

# The hub: its zone, its firewall, and the ranges that it routes.
private_dns_zone = "/subscriptions/22222222-2222-2222-2222-222222222222/resourceGroups/rg-hub/providers/Microsoft.Network/privateDnsZones/privatelink.westeurope.azmk8s.io"
firewall_ip      = "10.0.0.4"
avoid_cidrs      = ["10.0.0.0/16", "10.244.0.0/16"]

# The spoke. Each environment takes its own part of 10.20.0.0/22.
vnet_id = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-spoke"

assign_roles = false
remote_state = true
tags         = { team = "shop" }
