package ruletest

// shorthands stand for settings that many fixtures need, and may use one another.
var shorthands = map[string][]string{
	"byo-cni":     {`net.network_plugin = "none"`},
	"autoscaling": {`pool.node_count = none`, `pool.auto_scaling_enabled = true`, `pool.min_count = 2`, `pool.max_count = 5`},
	"istio":       {`service_mesh_profile.mode = "Istio"`, `service_mesh_profile.revisions = ["asm-1-30"]`},
	"dual-stack":  {`net.ip_versions = ["IPv4", "IPv6"]`},
	"isolated":    {"private", `net.outbound_type = "none"`, `bootstrap_profile.artifact_source = "Cache"`},
	"auto":        {`node_provisioning_profile.mode = "Auto"`},
	"entra":       {`azure_active_directory_role_based_access_control.tenant_id = "00000000-0000-0000-0000-000000000002"`},
	"integration": {`api_server_access_profile.virtual_network_integration_enabled = true`},
	"services":    {`net.service_cidr = "172.16.0.0/16"`, `net.dns_service_ip = "172.16.0.10"`},

	"own-zone":   {"private", "own-identity", `private_dns_zone_id = "GROUP/providers/Microsoft.Network/privateDnsZones/privatelink.westeurope.azmk8s.io"`},
	"new-subnet": {"network", "subnet", `pool.vnet_subnet_id = azurerm_subnet.nodes.id`},
	"pod-subnet": append(subnet("pods", "10.8.16.0/20"), `pool.pod_subnet_id = azurerm_subnet.pods.id`),
	"api-subnet": append(subnet("api", "10.8.8.0/28"), "integration", `api_server_access_profile.subnet_id = azurerm_subnet.api.id`,
		`azurerm_subnet.api.delegation.name = "aks"`, `azurerm_subnet.api.delegation.service_delegation.name = "Microsoft.ContainerService/managedClusters"`),
	"other-subnet": subnet("other", "10.8.64.0/24"),
	"hub":          append(located("azurerm_virtual_network.hub", "NAME-hub"), `azurerm_virtual_network.hub.address_space = ["10.9.0.0/16"]`),

	"new-identity": append(located("azurerm_user_assigned_identity.aks", "NAME"),
		`identity.type = "UserAssigned"`, `identity.identity_ids = [azurerm_user_assigned_identity.aks.id]`),
	"network-role": role("network", "Network Contributor", "azurerm_virtual_network.this.id"),
	"zone-role":    role("zone", "Private DNS Zone Contributor", `"GROUP/providers/Microsoft.Network/privateDnsZones/privatelink.westeurope.azmk8s.io"`),

	"route-table": append(located("azurerm_route_table.nodes", "NAME"),
		`azurerm_subnet_route_table_association.nodes.subnet_id = azurerm_subnet.nodes.id`,
		`azurerm_subnet_route_table_association.nodes.route_table_id = azurerm_route_table.nodes.id`,
		`depends_on = [azurerm_subnet_route_table_association.nodes]`),
	"default-route": {
		`azurerm_route_table.nodes.route.name = "out"`, `azurerm_route_table.nodes.route.address_prefix = "0.0.0.0/0"`,
		`azurerm_route_table.nodes.route.next_hop_type = "VirtualNetworkGateway"`,
	},
	"routing": {"new-subnet", `net.outbound_type = "userDefinedRouting"`},
	"gateway": append(located("azurerm_nat_gateway.nodes", "NAME"),
		`azurerm_subnet_nat_gateway_association.nodes.subnet_id = azurerm_subnet.nodes.id`,
		`azurerm_subnet_nat_gateway_association.nodes.nat_gateway_id = azurerm_nat_gateway.nodes.id`,
		`depends_on = [azurerm_subnet_nat_gateway_association.nodes]`),

	"user-pool": {
		`azurerm_kubernetes_cluster_node_pool.user.name = "user"`, `azurerm_kubernetes_cluster_node_pool.user.vm_size = "Standard_D4ds_v5"`,
		`azurerm_kubernetes_cluster_node_pool.user.kubernetes_cluster_id = azurerm_kubernetes_cluster.this.id`,
		`azurerm_kubernetes_cluster_node_pool.user.node_count = 1`,
	},
	"aks-module": {
		`label = none`, `module.aks.source = "Azure/aks/azurerm"`, `module.aks.version = "11.5.0"`, `module.aks.prefix = "shop"`,
		`module.aks.location = "westeurope"`, `module.aks.resource_group_name = "rg"`, `module.aks.network_plugin = "azure"`,
	},
	"aks-module-on-3": {"aks-module", `azurerm = "~> 3.70"`, `module.aks.role_based_access_control_enabled = true`},
	"windows":         {"user-pool", `azurerm_kubernetes_cluster_node_pool.user.os_type = "Windows"`},
}

func located(address, name string) []string {
	return []string{address + `.name = "` + name + `"`, address + `.location = "westeurope"`, address + `.resource_group_name = "rg"`}
}

func subnet(label, prefix string) []string {
	address := "azurerm_subnet." + label
	return []string{
		address + `.name = "` + label + `"`, address + `.resource_group_name = "rg"`,
		address + `.virtual_network_name = azurerm_virtual_network.this.name`, address + `.address_prefixes = ["` + prefix + `"]`,
	}
}

func role(label, name, scope string) []string {
	address := "azurerm_role_assignment." + label
	return []string{
		address + `.scope = ` + scope, address + `.role_definition_name = "` + name + `"`,
		address + `.principal_id = azurerm_user_assigned_identity.aks.principal_id`,
	}
}
