name             = "shop"
location         = "westeurope"
private_cluster  = true
private_dns_zone = "/subscriptions/22222222-2222-2222-2222-222222222222/resourceGroups/rg-hub/providers/Microsoft.Network/privateDnsZones/privatelink.westeurope.azmk8s.io"
public_fqdn      = true
