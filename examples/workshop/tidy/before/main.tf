resource "azurerm_kubernetes_cluster" "this" {
  name                = "lab"
  location            = "West Europe"
  resource_group_name = "rg-lab"
  dns_prefix          = "Lab"
  sku_tier            = "Free"

  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v5"
    node_count = 2
  }

  identity {
    type = "SystemAssigned"
  }

  network_profile {
    network_plugin      = "azure"
    network_plugin_mode = "overlay"
  }

  tags = {
    team = "Web"
  }
}
