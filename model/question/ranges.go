package question

import (
	"akswiz/model/address"
	"akswiz/model/answer"
	"akswiz/model/cluster"
)

const (
	planned    = "planned"
	fixedInUse = "A subnet's range cannot be changed while the cluster uses it."
)

var network = []answer.Name{answer.Network}

var rangeQuestions = []*Question{
	{
		Name: answer.AvoidCIDRs, Step: NetworkStep, Kind: List, Format: rangeOrAddressFormat,
		Prompt: "Which ranges are in use elsewhere?",
		Help:   "List the hub, peered VNets, on-premises networks and other subnets of your VNet. Pods cannot reach what overlaps the cluster's own ranges.",
	},
	{
		Name: answer.VNetCIDR, Step: NetworkStep, Kind: Text, Format: rangeFormat,
		Needs:   []Need{when(answer.Network, answer.NewVNet, answer.NewSubnets)},
		Prompt:  "Which range should the subnets be carved from?",
		Help:    "For a new VNet this is its address space. In an existing VNet it is the free range that was allotted to this cluster.",
		Default: planned, Propose: proposeVNet, Follows: network, Changing: fixedInUse, RequiredIf: new(when(answer.Network, answer.NewSubnets)),
	},
	{
		Name: answer.NodeSubnetCIDR, Step: NetworkStep, Kind: Text, Format: rangeFormat,
		Needs:   []Need{ownSubnets},
		Prompt:  "What is the node subnet's range?",
		Help:    "A subnet cannot be resized while it is in use. For one that exists the range is optional, and only used for the checks.",
		Default: planned, Propose: proposeSubnet(address.ForNodes), Follows: network, Changing: fixedInUse,
	},
	{
		Name: answer.PodSubnetCIDR, Step: NetworkStep, Kind: Text, Format: rangeFormat,
		Needs:   []Need{ownSubnets, podSubnet},
		Prompt:  "What is the pod subnet's range?",
		Help:    "Nodes take its addresses 16 at a time. For a subnet that exists the range is optional, and only used for the checks.",
		Default: planned, Propose: proposeSubnet(address.ForPods), Follows: network, Changing: fixedInUse,
	},
	{
		Name: answer.APISubnetCIDR, Step: NetworkStep, Kind: Text, Format: rangeFormat,
		Needs:   []Need{ownSubnets, apiSubnet},
		Prompt:  "What is the API server subnet's range?",
		Help:    "A /28 holds one cluster. For a subnet that exists the range is optional, and only used for the checks.",
		Default: planned, Propose: proposeSubnet(address.ForAPIServer), Follows: network, Changing: fixedInUse,
	},
	{
		Name: answer.PodCIDR, Step: NetworkStep, Kind: Text, Format: rangeFormat, Argument: cluster.PodCIDR,
		Needs: []Need{unless(answer.NetworkPluginMode, string(address.NodeSubnet), string(address.PodSubnet))}, Breaks: "pod-cidr-needs-overlay",
		Prompt:  "Which range should the pods use?",
		Help:    "Each node takes a /24 of it, so a /16 holds 256 nodes. It never leaves the cluster, and other clusters may use the same range.",
		Default: planned, Propose: proposePodRange,
	},
	{
		Name: answer.ServiceCIDR, Step: NetworkStep, Kind: Text, Format: rangeFormat, Argument: cluster.ServiceCIDR,
		Prompt:  "Which range should Kubernetes services use?",
		Help:    "It never leaves the cluster, but it hides any outside address that it overlaps. Azure's own default, 10.0.0.0/16, is a common hub range.",
		Default: planned, Propose: proposeServiceRange,
	},
	{
		Name: answer.DNSServiceIP, Step: NetworkStep, Kind: Text, Format: addressFormat, Argument: cluster.DNSServiceIP,
		Prompt:  "Which address should the cluster's DNS service have?",
		Help:    "It lies in the service range, and is not one of its first two addresses.",
		Default: "the tenth of service_cidr", Propose: proposeDNSAddress, Follows: []answer.Name{answer.ServiceCIDR},
	},
}
