format = 1

name               = "shop"
location           = "westeurope"
acns_observability = true
acns_security      = true
private_cluster    = true
zones              = ["1", "2", "3"]
sku_tier           = "Standard"
network            = "new-vnet"
prevent_destroy    = true

# Picked by akswiz and kept, so that this cluster never changes by itself. To choose one, set it above.
defaults {
  resource_group        = "rg-shop"
  create_resource_group = true
  network_plugin        = "azure"
  network_plugin_mode   = "overlay"
  network_data_plane    = "cilium"
  network_policy        = "cilium"
  acns_policy           = "FQDN"
  istio                 = false
  private_dns_zone      = "System"
  public_fqdn           = false
  api_vnet_integration  = false
  vm_size               = "Standard_D4s_v5"
  min_nodes             = 2
  max_nodes             = 5
  max_pods              = 250
  vnet_cidr             = "10.64.0.0/16"
  node_subnet_cidr      = "10.64.0.0/24"
  pod_cidr              = "10.244.0.0/16"
  service_cidr          = "10.243.0.0/16"
  dns_service_ip        = "10.243.0.10"
  outbound_type         = "loadBalancer"
  assign_roles          = true
  target                = "azurerm"
  remote_state          = false
}
