package blueprint

import (
	"akswiz/model/address"
	"akswiz/model/answer"
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/question"
)

// addNetwork finds or makes the subnets.
func (b *builder) addNetwork() {
	wantsPods, wantsAPI := question.Mode(b.Values) == address.PodSubnet, b.Bool(answer.APIVNetIntegration)
	switch b.Text(answer.Network) {
	case answer.Managed:
		// A pod subnet that nobody makes is for the rules to refuse.
		b.nodeSubnet = from(config.Fact{}, answer.Network)
		b.podSubnet = from(onlyIf(wantsPods, config.Fact{Presence: config.Set}), answer.NetworkPluginMode)
		b.apiSubnet = from(config.Fact{}, answer.APIVNetIntegration)
		return
	case answer.ExistingSubnets:
		b.nodeSubnet, b.podSubnet, b.apiSubnet = b.said(answer.NodeSubnetID), b.said(answer.PodSubnetID), b.said(answer.APISubnetID)
		b.vnet = idPart(b.nodeSubnet, func(id cluster.ID) string { return id.Network().String() })
	default:
		parent := b.addVNet()
		b.nodeSubnet = b.addSubnet("nodes", "nodes", parent, answer.NodeSubnetCIDR, config.Fact{})
		if wantsPods {
			b.podSubnet = b.addSubnet("pods", "pods", parent, answer.PodSubnetCIDR,
				because(delegation(), "AKS adds this delegation itself; without it here, every plan would try to remove it."))
		}
		if wantsAPI {
			b.apiSubnet = b.addSubnet("api_server", "api", parent, answer.APISubnetCIDR, delegation())
		}
	}
	if !wantsPods {
		b.podSubnet = from(config.Fact{}, answer.NetworkPluginMode)
	}
	if !wantsAPI {
		b.apiSubnet = from(config.Fact{}, answer.APIVNetIntegration)
	}
}

// vnetName is how a subnet names its VNet.
type vnetName struct{ group, name config.Fact }

func (b *builder) addVNet() vnetName {
	if b.Is(answer.Network, answer.NewSubnets) {
		b.vnet = b.said(answer.VNetID)
		return vnetName{
			idPart(b.vnet, func(id cluster.ID) string { return id.Group }),
			idPart(b.vnet, func(id cluster.ID) string { return id.Name }),
		}
	}
	vnet := b.add(config.VirtualNetwork, "this", b.placed("vnet", listOf(b.said(answer.VNetCIDR)).Named("address_space"))...)
	b.vnet = attribute(vnet, "id")
	return vnetName{b.groupName(), attribute(vnet, "name")}
}

func (b *builder) addSubnet(label, use string, vnet vnetName, cidr answer.Name, delegation config.Fact) config.Fact {
	subnet := b.add(config.Subnet, label,
		from(text("name", subnetName(use, b.Values)), answer.ClusterName),
		vnet.group.Named("resource_group_name"),
		vnet.name.Named("virtual_network_name"),
		listOf(b.said(cidr)).Named("address_prefixes"),
		delegation)
	return from(attribute(subnet, "id"), answer.Network)
}

func delegation() config.Fact {
	return config.BlockOf(
		text("name", "aks-delegation"),
		config.BlockOf(
			text("name", "Microsoft.ContainerService/managedClusters"),
			config.ListOf(config.TextOf("Microsoft.Network/virtualNetworks/subnets/join/action")).Named("actions"),
		).Named("service_delegation"),
	).Named("delegation")
}

// addEgress gives new subnets their route or NAT gateway. Existing subnets have theirs.
func (b *builder) addEgress() {
	if !b.Is(answer.Network, answer.NewVNet, answer.NewSubnets) {
		return
	}
	switch b.Text(answer.OutboundType) {
	case "userDefinedRouting":
		table := b.add(config.RouteTable, "this", b.placed("rt", because(config.BoolOf(false).Named("bgp_route_propagation_enabled"),
			"Routes learned from a gateway would lead past the firewall."))...)
		b.routeTable = attribute(table, "id")
		b.await(b.add(config.Route, "firewall",
			text("name", "default-to-firewall"),
			b.groupName().Named("resource_group_name"),
			attribute(table, "name").Named("route_table_name"),
			text("address_prefix", "0.0.0.0/0"),
			text("next_hop_type", "VirtualAppliance"),
			b.said(answer.FirewallIP).Named("next_hop_in_ip_address")))
		b.associate(config.RouteTableAssociation, b.routeTable.Named("route_table_id"))
	case "userAssignedNATGateway":
		ip := b.add(config.PublicIP, "nat", b.placed("pip", text("allocation_method", "Static"), text("sku", "Standard"))...)
		b.natAddress = attribute(ip, "ip_address")
		b.natAddress.Ref.Suffix = "/32"
		gateway := attribute(b.add(config.NATGateway, "this", b.placed("ng", text("sku_name", "Standard"))...), "id").Named("nat_gateway_id")
		b.await(b.add(config.NATAddressAssociation, "this", gateway, attribute(ip, "id").Named("public_ip_address_id")))
		b.associate(config.NATGatewayAssociation, gateway)
	}
}

// associate attaches something to each subnet that traffic leaves from.
func (b *builder) associate(association config.Type, attached config.Fact) {
	b.await(b.add(association, "nodes", b.nodeSubnet.Named("subnet_id"), attached))
	if b.podSubnet.IsSet() {
		b.await(b.add(association, "pods", b.podSubnet.Named("subnet_id"), attached))
	}
}

func (b *builder) await(r *config.Resource) { b.awaited = append(b.awaited, r.Address) }

// idPart takes a part of a resource ID, unless the ID is still missing.
func idPart(id config.Fact, part func(cluster.ID) string) config.Fact {
	if parsed, ok := cluster.ParseID(id.Literal); ok {
		id.Literal = part(parsed)
	}
	return id
}

func listOf(item config.Fact) config.Fact {
	list := onlyIf(item.IsSet(), config.ListOf(item))
	list.Origin = item.Origin
	return list
}
