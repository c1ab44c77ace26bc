# The network team gave us the range in terraform.tfvars. No range in this file collides with it. Or does one?
variable "subnet_cidr" {
  type = string
}

resource "azurerm_subnet" "nodes" {
  name                 = "nodes"
  resource_group_name  = "rg-lab"
  virtual_network_name = "vnet-lab"
  address_prefixes     = [var.subnet_cidr]
}

resource "azurerm_kubernetes_cluster" "this" {
  name                = "lab"
  location            = "westeurope"
  resource_group_name = "rg-lab"
  dns_prefix          = "lab"

  default_node_pool {
    name           = "system"
    vm_size        = "Standard_D2s_v5"
    node_count     = 2
    vnet_subnet_id = azurerm_subnet.nodes.id
  }

  identity {
    type = "SystemAssigned"
  }

  network_profile {
    network_plugin      = "azure"
    network_plugin_mode = "overlay"
  }
}

resource "azurerm_role_assignment" "nodes" {
  scope                = azurerm_subnet.nodes.id
  role_definition_name = "Network Contributor"
  principal_id         = azurerm_kubernetes_cluster.this.identity[0].principal_id
}
