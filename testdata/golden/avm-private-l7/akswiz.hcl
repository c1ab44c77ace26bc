format = 1

name               = "shop"
location           = "westeurope"
acns_observability = true
acns_security      = true
acns_policy        = "L7"
private_cluster    = true
private_dns_zone   = "None"
admin_group_ids    = ["33333333-3333-3333-3333-333333333333"]
target             = "avm"
prevent_destroy    = true

# Picked by akswiz and kept, so that this cluster never changes by itself. To choose one, set it above.
defaults {
  resource_group        = "rg-shop"
  create_resource_group = true
  network_plugin        = "azure"
  network_plugin_mode   = "overlay"
  network_data_plane    = "cilium"
  network_policy        = "cilium"
  istio                 = false
  public_fqdn           = true
  api_vnet_integration  = false
  vm_size               = "Standard_D4s_v5"
  min_nodes             = 2
  max_nodes             = 5
  max_pods              = 250
  sku_tier              = "Free"
  network               = "managed"
  pod_cidr              = "10.244.0.0/16"
  service_cidr          = "10.243.0.0/16"
  dns_service_ip        = "10.243.0.10"
  outbound_type         = "loadBalancer"
  assign_roles          = true
  remote_state          = false
}
