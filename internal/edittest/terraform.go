package edittest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
)

var base = []string{
	`azurerm = "4.74.0"`, `label = this`,
	`name = "NAME"`, `location = "westeurope"`, `resource_group_name = "rg"`, `dns_prefix = "aks"`, `identity.type = "SystemAssigned"`,
	`pool.name = "system"`, `pool.vm_size = "Standard_D4ds_v5"`, `pool.node_count = 2`, `pool.temporary_name_for_rotation = "rotation"`,
	`pool.upgrade_settings.max_surge = "10%"`, `net.network_plugin = "azure"`,
}

// shorthands stand for settings that many edits need.
var shorthands = map[string][]string{
	"kubenet":  {`net.network_plugin = "kubenet"`},
	"overlay":  {`net.network_plugin_mode = "overlay"`},
	"cilium":   {`net.network_data_plane = "cilium"`, `net.network_policy = "cilium"`},
	"security": {`net.advanced_networking.security_enabled = true`},
	"private":  {`private_cluster_enabled = true`},
	"own-identity": {`identity.type = "UserAssigned"`,
		`identity.identity_ids = ["GROUP/providers/Microsoft.ManagedIdentity/userAssignedIdentities/aks"]`},
	"own-subnet": {`pool.vnet_subnet_id = "VNET/subnets/nodes"`},
	"network": {
		`azurerm_virtual_network.this.name = "NAME"`, `azurerm_virtual_network.this.location = "westeurope"`,
		`azurerm_virtual_network.this.resource_group_name = "rg"`, `azurerm_virtual_network.this.address_space = ["10.8.0.0/16"]`,
	},
	"subnet": {
		`azurerm_subnet.nodes.name = "nodes"`, `azurerm_subnet.nodes.resource_group_name = "rg"`,
		`azurerm_subnet.nodes.virtual_network_name = azurerm_virtual_network.this.name`, `azurerm_subnet.nodes.address_prefixes = ["10.8.0.0/22"]`,
	},
	"cloudastro": {
		`label = none`, `azurerm = "4.77.0"`, `module.aks.source = "CloudAstro/kubernetes-cluster/azurerm"`, `module.aks.version = "1.1.0"`,
		`module.aks.name = "NAME"`, `module.aks.location = "westeurope"`, `module.aks.resource_group_name = "rg"`, `module.aks.dns_prefix = "aks"`,
		`module.aks.identity = { type = "SystemAssigned" }`, `module.aks.network_profile = { network_plugin = "azure" }`,
		`module.aks.default_node_pool = { name = "system", vm_size = "Standard_D4ds_v5", node_count = 2 }`,
	},
	"avm": {
		`label = none`, `module.aks.source = "Azure/avm-res-containerservice-managedcluster/azurerm"`, `module.aks.version = "0.8.1"`,
		`module.aks.name = "NAME"`, `module.aks.location = "westeurope"`, `module.aks.parent_id = "GROUP"`, `module.aks.dns_prefix = "aks"`,
		`module.aks.network_profile = { network_plugin = "azure" }`, `module.aks.default_agent_pool = { name = "system", vm_size = "Standard_D4ds_v5" }`,
	},
	"extra-pool": {
		`extra.name = "work"`, `extra.kubernetes_cluster_id = azurerm_kubernetes_cluster.this.id`, `extra.vm_size = "Standard_D4ds_v5"`,
		`extra.temporary_name_for_rotation = "spare"`, `extra.upgrade_settings.max_surge = "10%"`,
	},
	"zone-lookup": {
		`data.azurerm_private_dns_zone.hub.name = "privatelink.westeurope.azmk8s.io"`, `data.azurerm_private_dns_zone.hub.resource_group_name = "rg"`,
		`private_cluster_enabled = true`, `private_dns_zone_id = data.azurerm_private_dns_zone.hub.id`,
	},
	"patch": {
		`azapi_update_resource.policy.resource_id = azurerm_kubernetes_cluster.this.id`,
		`azapi_update_resource.policy.body = { properties = { networkProfile = { advancedNetworking = { security = { advancedNetworkPolicies = local.policy } } } } }`,
	},
}

// abbreviations stand for the first steps of a path.
var abbreviations = map[string]string{
	"pool": "default_node_pool", "net": "network_profile", "api": "api_server_access_profile", "extra": "azurerm_kubernetes_cluster_node_pool.work",
}

// LongPath spells out the abbreviation that a path starts with, if any.
func LongPath(path string) string {
	first, _, _ := strings.Cut(path, ".")
	return cmp.Or(abbreviations[first], first) + path[len(first):]
}

const group = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/rg"

// Terraform writes the root with these settings, for a cluster that has that name in Azure.
// A setting of "none" takes out an argument or block that an earlier one has set.
func Terraform(name string, settings []string) string {
	top, cluster := &block{}, &block{}
	expand := strings.NewReplacer("NAME", name, "GROUP", group, "VNET", group+"/providers/Microsoft.Network/virtualNetworks/"+name)
	for _, setting := range slices.Concat(base, settings) {
		lines, short := shorthands[setting]
		if !short {
			lines = []string{setting}
		}
		for _, line := range lines {
			path, value, _ := strings.Cut(strings.TrimSuffix(expand.Replace(line), " {}"), " = ")
			steps := strings.Split(LongPath(path), ".")
			if header, labels := headerOf(steps); labels > 0 {
				top.set(append([]string{header}, steps[labels:]...), value)
				continue
			}
			cluster.set(steps, value)
		}
	}
	version, label := cluster.take("azurerm"), cluster.take("label")
	if label != "" {
		cluster.name = `resource "azurerm_kubernetes_cluster" "` + label + `"`
		top.children = append(top.children, cluster)
	}
	top.set([]string{"terraform", "required_providers", "azurerm"}, `{ source = "hashicorp/azurerm", version = `+version+` }`)
	return string(hclwrite.Format([]byte(top.body())))
}

// headerOf returns the header of the top-level block that a path starts with, and how many steps name it.
func headerOf(steps []string) (header string, length int) {
	switch kind := steps[0]; {
	case kind == "data":
		return fmt.Sprintf("data %q %q", steps[1], steps[2]), 3
	case kind == "module" || kind == "variable" || kind == "provider" && len(steps) > 1:
		return fmt.Sprintf("%s %q", kind, steps[1]), 2
	case kind == "moved" || kind == "removed" || kind == "import" || kind == "locals":
		return kind, 1
	case strings.HasPrefix(kind, "azurerm_") || strings.HasPrefix(kind, "azapi_") || strings.HasPrefix(kind, "random_") || kind == "terraform_data":
		return fmt.Sprintf("resource %q %q", kind, steps[1]), 2
	}
	return "", 0
}

// block is a block, or an argument if it has a value.
type block struct {
	name, value string
	children    []*block
}

func (b *block) set(path []string, value string) {
	i := slices.IndexFunc(b.children, func(child *block) bool { return child.name == path[0] })
	if i < 0 {
		i, b.children = len(b.children), append(b.children, &block{name: path[0]})
	}
	switch {
	case len(path) > 1:
		b.children[i].set(path[1:], value)
	case value == "none":
		b.children = slices.Delete(b.children, i, i+1)
	default:
		b.children[i].value = value
	}
}

// take removes an argument and returns its value.
func (b *block) take(name string) (value string) {
	for _, child := range b.children {
		if child.name == name {
			value = child.value
		}
	}
	b.set([]string{name}, "none")
	return value
}

func (b *block) body() string {
	var text strings.Builder
	for _, child := range b.children {
		if child.value != "" {
			fmt.Fprintf(&text, "%s = %s\n", child.name, child.value)
		} else {
			fmt.Fprintf(&text, "%s {\n%s}\n", child.name, child.body())
		}
	}
	return text.String()
}
