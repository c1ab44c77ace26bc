# We want Cilium. Why can this cluster not have it?
resource "azurerm_kubernetes_cluster" "this" {
  name                = "lab"
  location            = "westeurope"
  resource_group_name = "rg-lab"
  dns_prefix          = "lab"

  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v5"
    node_count = 2
  }

  identity {
    type = "SystemAssigned"
  }

  network_profile {
    network_plugin     = "kubenet"
    network_data_plane = "cilium"
  }
}
