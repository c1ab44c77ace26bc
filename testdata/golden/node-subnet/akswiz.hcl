format = 1

name                = "shop"
location            = "westeurope"
network_plugin_mode = "node-subnet"
network_data_plane  = "azure"
network_policy      = "azure"
min_nodes           = 3
max_nodes           = 3
network             = "new-vnet"
ignore_rules        = ["npm-retiring"]

# Picked by akswiz and kept, so that this cluster never changes by itself. To choose one, set it above.
defaults {
  resource_group        = "rg-shop"
  create_resource_group = true
  network_plugin        = "azure"
  acns_observability    = false
  acns_security         = false
  istio                 = false
  private_cluster       = false
  api_vnet_integration  = false
  vm_size               = "Standard_D4s_v5"
  max_pods              = 30
  sku_tier              = "Free"
  vnet_cidr             = "10.64.0.0/16"
  node_subnet_cidr      = "10.64.0.0/22"
  service_cidr          = "10.243.0.0/16"
  dns_service_ip        = "10.243.0.10"
  outbound_type         = "loadBalancer"
  assign_roles          = true
  target                = "azurerm"
  remote_state          = false
  prevent_destroy       = false
}
