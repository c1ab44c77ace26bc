format = 1

name                  = "shop"
location              = "westeurope"
create_resource_group = false
network_plugin_mode   = "pod-subnet"
private_cluster       = true
api_vnet_integration  = true
network               = "existing-subnets"
node_subnet_id        = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-spoke/subnets/nodes"
pod_subnet_id         = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-spoke/subnets/pods"
api_subnet_id         = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-spoke/subnets/api"
node_subnet_cidr      = "10.20.0.0/24"
outbound_type         = "userDefinedRouting"
identity_id           = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-id/providers/Microsoft.ManagedIdentity/userAssignedIdentities/id-aks"

# Picked by akswiz and kept, so that this cluster never changes by itself. To choose one, set it above.
defaults {
  resource_group     = "rg-shop"
  subscription_id    = "11111111-1111-1111-1111-111111111111"
  network_plugin     = "azure"
  network_data_plane = "cilium"
  network_policy     = "cilium"
  acns_observability = false
  acns_security      = false
  istio              = false
  private_dns_zone   = "System"
  public_fqdn        = false
  vm_size            = "Standard_D4s_v5"
  min_nodes          = 2
  max_nodes          = 5
  max_pods           = 110
  sku_tier           = "Free"
  service_cidr       = "10.243.0.0/16"
  dns_service_ip     = "10.243.0.10"
  assign_roles       = true
  target             = "azurerm"
  remote_state       = false
  prevent_destroy    = false
}
