format = 1

name               = "shop"
location           = "westeurope"
network_plugin     = "kubenet"
network_policy     = "calico"
acns_observability = true
network            = "new-subnets"
vnet_id            = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-spoke"
vnet_cidr          = "10.20.0.0/24"
outbound_type      = "userDefinedRouting"
firewall_ip        = "10.0.0.4"
identity_id        = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-id/providers/Microsoft.ManagedIdentity/userAssignedIdentities/id-aks"
assign_roles       = false

# Picked by akswiz and kept, so that this cluster never changes by itself. To choose one, set it above.
defaults {
  resource_group        = "rg-shop"
  create_resource_group = true
  subscription_id       = "11111111-1111-1111-1111-111111111111"
  network_data_plane    = "azure"
  acns_security         = false
  istio                 = false
  private_cluster       = false
  api_vnet_integration  = false
  vm_size               = "Standard_D4s_v5"
  min_nodes             = 2
  max_nodes             = 5
  max_pods              = 110
  sku_tier              = "Free"
  node_subnet_cidr      = "10.20.0.0/24"
  pod_cidr              = "10.244.0.0/16"
  service_cidr          = "10.243.0.0/16"
  dns_service_ip        = "10.243.0.10"
  target                = "azurerm"
  remote_state          = false
  prevent_destroy       = false
}
