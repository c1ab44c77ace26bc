package question

import (
	"cmp"
	"strconv"

	"akswiz/model/address"
	"akswiz/model/answer"
	"akswiz/model/cluster"
	"akswiz/model/region"
)

var sizeQuestions = []*Question{
	{
		Name: answer.VMSize, Step: SizeStep, Kind: Text, Format: sizeFormat, Default: "Standard_D4s_v5", Argument: cluster.VMSize,
		Prompt: "Which VM size for the nodes?",
		Help:   "The system pool should have 4 vCPUs or more a node. `az vm list-usage --location REGION` shows your quota.",
	},
	{
		Name: answer.MinNodes, Step: SizeStep, Kind: Number, Format: numberFormat, Argument: cluster.MinCount,
		Prompt:  "How many nodes at least?",
		Help:    "Two keep the system pods running through the loss of a node.",
		Default: "2, or max_nodes if that is less",
		Propose: func(known answer.Values) (string, *NoRoom) {
			return strconv.Itoa(min(2, cmp.Or(known.Int(answer.MaxNodes), 2))), nil
		},
	},
	{
		Name: answer.MaxNodes, Step: SizeStep, Kind: Number, Format: numberFormat, Argument: cluster.MaxCount,
		Prompt:  "How many nodes at most?",
		Help:    "More than min_nodes turns the autoscaler on. The address plan is sized for this number.",
		Default: "5, or min_nodes if that is more",
		Propose: func(known answer.Values) (string, *NoRoom) {
			return strconv.Itoa(max(5, known.Int(answer.MinNodes))), nil
		},
	},
	{
		Name: answer.MaxPods, Step: SizeStep, Kind: Number, Format: numberFormat, Argument: cluster.MaxPods,
		Prompt:  "How many pods on one node at most?",
		Help:    "From 10 to 250. In the two flat modes this decides how many VNet addresses a node takes.",
		Default: "250 with overlay, 30 with node-subnet, else 110", Follows: []answer.Name{answer.NetworkPlugin, answer.NetworkPluginMode},
		Propose: func(known answer.Values) (string, *NoRoom) {
			return cmp.Or(map[address.Mode]string{address.Overlay: "250", address.NodeSubnet: "30"}[Mode(known)], "110"), nil
		},
	},
	{
		Name: answer.Zones, Step: SizeStep, Kind: List, Format: zoneFormat, Argument: cluster.Zones,
		Prompt:  "Over which availability zones should the nodes spread?",
		Help:    "1, 2, 3 outlasts the loss of a data centre. Left empty, Azure places the nodes anywhere in the region. Not every region has zones.",
		Follows: []answer.Name{answer.Location},
		Available: func(known answer.Values) bool {
			r, _ := region.Lookup(known.Text(answer.Location))
			return r.HasZones
		},
	},
	{
		Name: answer.SKUTier, Step: SizeStep, Kind: Choice, Argument: cluster.SKUTier,
		Prompt: "Which pricing tier for the control plane?",
		Help:   "The nodes are billed as VMs in every tier.",
		Options: []Option{
			{"Free", "No SLA; for trials and small clusters"},
			{"Standard", "Uptime SLA; for production (billed)"},
			{"Premium", "Also eligible for long-term support (billed)"},
		},
	},
	{
		Name: answer.KubernetesVersion, Step: SizeStep, Kind: Text, Format: versionFormat, Argument: cluster.KubernetesVersion,
		Prompt: "Which Kubernetes version?",
		Help:   "Left empty, Azure picks its current default when it creates the cluster, so the answers never expire.",
	},
}
