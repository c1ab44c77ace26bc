format = 1

name                  = "shop"
location              = "westeurope"
create_resource_group = false
private_cluster       = true
private_dns_zone      = "/subscriptions/22222222-2222-2222-2222-222222222222/resourceGroups/rg-hub/providers/Microsoft.Network/privateDnsZones/privatelink.westeurope.azmk8s.io"
zones                 = ["1", "2", "3"]
sku_tier              = "Standard"
network               = "new-subnets"
vnet_id               = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-spoke"
avoid_cidrs           = ["10.0.0.0/16", "10.244.0.0/16"]
vnet_cidr             = "10.20.0.0/22"
outbound_type         = "userDefinedRouting"
firewall_ip           = "10.0.0.4"
target                = "avm"

# Picked by akswiz and kept, so that this cluster never changes by itself. To choose one, set it above.
defaults {
  resource_group       = "rg-shop"
  subscription_id      = "11111111-1111-1111-1111-111111111111"
  network_plugin       = "azure"
  network_plugin_mode  = "overlay"
  network_data_plane   = "cilium"
  network_policy       = "cilium"
  acns_observability   = false
  acns_security        = false
  istio                = false
  public_fqdn          = false
  api_vnet_integration = false
  vm_size              = "Standard_D4s_v5"
  min_nodes            = 2
  max_nodes            = 5
  max_pods             = 250
  node_subnet_cidr     = "10.20.0.0/24"
  pod_cidr             = "10.245.0.0/16"
  service_cidr         = "10.243.0.0/16"
  dns_service_ip       = "10.243.0.10"
  assign_roles         = true
  remote_state         = false
  prevent_destroy      = false
}
