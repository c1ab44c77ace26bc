package question

import (
	"akswiz/model/answer"
	"akswiz/model/cluster"
)

var apiServerQuestions = []*Question{
	{
		Name: answer.PrivateCluster, Step: APIServerStep, Kind: Flag, Argument: cluster.Private,
		Prompt:  "Should the API server be private?",
		Help:    "A private API server has only an address in the VNet, so kubectl needs a peered network, a VPN or `az aks command invoke`.",
		Options: offOrOn("Public: reachable from the internet", "Private: reachable from the VNet only"),
	},
	{
		Name: answer.PrivateDNSZone, Step: APIServerStep, Kind: Choice, Format: dnsZoneFormat, Argument: cluster.PrivateDNSZone,
		Needs: []Need{when(answer.PrivateCluster, answer.Yes)}, Breaks: "private-settings-need-private-cluster",
		Prompt: "How should the API server's name resolve?",
		Help: "If this subscription may not create DNS zones, as in many landing zones, System fails. " +
			"If the hub has a zone named privatelink.REGION.azmk8s.io, give its ID; otherwise choose None.",
		Options: []Option{
			{"System", "AKS creates a private zone for this cluster"},
			{"None", "No zone: public DNS gives the private address"},
		},
	},
	{
		Name: answer.PublicFQDN, Step: APIServerStep, Kind: Flag, Argument: cluster.PublicFQDN,
		Needs: []Need{when(answer.PrivateCluster, answer.Yes)}, Breaks: "private-settings-need-private-cluster", Idle: answer.No,
		Follows: []answer.Name{answer.PrivateDNSZone},
		Prompt:  "Publish the private address in public DNS too?",
		Help:    "The API server stays unreachable from the internet either way. Without a private zone this is its only name.",
		Options: offOrOn("Only the private zone knows it", "A public name gives the private address"),
	},
	{
		Name: answer.AuthorizedIPRanges, Step: APIServerStep, Kind: List, Format: rangeOrAddressFormat, Argument: cluster.AuthorizedRanges,
		Needs: []Need{when(answer.PrivateCluster, answer.No)}, Breaks: "authorized-ranges-conflict-with-private",
		Prompt: "Which public ranges may reach the API server?",
		Help:   "Left empty, any address may try. A bare address means /32. The address of a NAT gateway made here is added for you.",
	},
	{
		Name: answer.APIVNetIntegration, Step: APIServerStep, Kind: Flag, Argument: cluster.VNetIntegration,
		Prompt:  "Put the API server into the VNet?",
		Help:    "With VNet integration the nodes reach the API server in a delegated subnet, without a tunnel or DNS. It works for public and private clusters.",
		Options: offOrOn("It stays in Azure's network", "It gets a /28 subnet of the VNet"),
	},
}
