package question

import (
	"akswiz/model/address"
	"akswiz/model/answer"
	"akswiz/model/cluster"
)

var (
	existingSubnets = when(answer.Network, answer.ExistingSubnets)
	ownSubnets      = unless(answer.Network, answer.Managed)
	podSubnet       = when(answer.NetworkPluginMode, string(address.PodSubnet))
	apiSubnet       = when(answer.APIVNetIntegration, answer.Yes)
)

var networkQuestions = []*Question{
	{
		Name: answer.Network, Step: NetworkStep, Kind: Choice, Argument: cluster.NodeSubnet,
		Prompt: "Who makes the network?",
		Help: "In a landing zone the spoke VNet exists already: make subnets in it, or use those you were given. " +
			"Where policy demands a network security group on every new subnet, have the subnets made first.",
		Options: []Option{
			{answer.Managed, "AKS makes a VNet of its own"},
			{answer.NewVNet, "Terraform makes a VNet and subnets"},
			{answer.NewSubnets, "Terraform makes subnets in your VNet"},
			{answer.ExistingSubnets, "The subnets exist already"},
		},
	},
	{
		Name: answer.VNetID, Step: NetworkStep, Kind: Text, Format: vnetFormat, Required: true, Argument: cluster.NodeSubnet,
		Needs:  []Need{when(answer.Network, answer.NewSubnets)},
		Prompt: "What is the VNet's resource ID?",
		Help:   "It must be in the cluster's subscription and region. `az network vnet list --query [].id` lists yours.",
	},
	{
		Name: answer.NodeSubnetID, Step: NetworkStep, Kind: Text, Format: subnetFormat, Required: true, Argument: cluster.NodeSubnet,
		Needs:  []Need{existingSubnets},
		Prompt: "What is the node subnet's resource ID?",
		Help:   "It must be in the cluster's subscription and region, and not be delegated.",
	},
	{
		Name: answer.PodSubnetID, Step: NetworkStep, Kind: Text, Format: subnetFormat, Required: true, Argument: cluster.PodSubnet,
		Needs:  []Need{existingSubnets, podSubnet},
		Prompt: "What is the pod subnet's resource ID?",
		Help:   "It must be another subnet of the nodes' VNet.",
	},
	{
		Name: answer.APISubnetID, Step: NetworkStep, Kind: Text, Format: subnetFormat, Required: true, Argument: cluster.APISubnet,
		Needs:  []Need{existingSubnets, apiSubnet},
		Prompt: "What is the API server subnet's resource ID?",
		Help:   "It must be a /28 or larger in the nodes' VNet, delegated to Microsoft.ContainerService/managedClusters.",
	},
}

var egressQuestions = []*Question{
	{
		Name: answer.OutboundType, Step: NetworkStep, Kind: Choice, Argument: cluster.OutboundType,
		Prompt: "How should traffic leave for the internet?",
		Help:   "A NAT gateway has far more ports for outbound connections than the load balancer. A firewall must allow what AKS needs before the nodes start.",
		Options: []Option{
			{"loadBalancer", "The cluster's load balancer"},
			{"managedNATGateway", "A NAT gateway that AKS makes"},
			{"userAssignedNATGateway", "A NAT gateway on your subnet"},
			{"userDefinedRouting", "A route to your firewall"},
		},
	},
	{
		Name: answer.FirewallIP, Step: NetworkStep, Kind: Text, Format: addressFormat, Required: true,
		Needs:    []Need{when(answer.OutboundType, "userDefinedRouting"), when(answer.Network, answer.NewSubnets)},
		Prompt:   "What is the firewall's private address?",
		Help:     "The default route of the new subnets will point at it. Existing subnets keep the route table that they have.",
		Changing: "Can be changed later, in place; open connections drop.",
	},
}
