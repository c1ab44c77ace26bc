package question

import (
	"cmp"

	"akswiz/model/answer"
	"akswiz/model/cluster"
	"akswiz/model/region"
	"akswiz/model/text"
)

var clusterQuestions = []*Question{
	{
		Name: answer.ClusterName, Step: ClusterStep, Kind: Text, Format: nameFormat, Required: true, Argument: cluster.Name,
		Prompt: "What is the cluster's name?",
		Help:   "Up to 63 letters, digits, hyphens and underscores. The resources around the cluster are named after it.",
	},
	{
		Name: answer.Location, Step: ClusterStep, Kind: Text, Format: regionFormat, Options: regions(), Required: true, Argument: cluster.Location,
		Prompt: "In which Azure region?",
		Help:   "A region that akswiz does not know yet is accepted with a warning.",
	},
	{
		Name: answer.ResourceGroup, Step: ClusterStep, Kind: Text, Format: groupFormat, Argument: cluster.ResourceGroup,
		Prompt:  "In which resource group?",
		Help:    "It holds the cluster and all else that is created here. AKS makes a second group of its own for the nodes.",
		Default: "rg-NAME", Propose: proposeGroup, Follows: []answer.Name{answer.ClusterName},
	},
	{
		Name: answer.CreateResourceGroup, Step: ClusterStep, Kind: Flag,
		Prompt:   "Should Terraform create that group?",
		Help:     "Destroying a group that Terraform created deletes all that is in it.",
		Changing: "Turning it off later makes Terraform delete the group, and the cluster in it.",
		Options:  []Option{{answer.Yes, "Create it with the cluster"}, {answer.No, "It exists already"}},
	},
	{
		Name: answer.SubscriptionID, Step: ClusterStep, Kind: Text, Format: guidFormat,
		Prompt:  "In which subscription?",
		Help:    "Left empty, it is that of the VNet or subnets you name later, or else Terraform takes it from ARM_SUBSCRIPTION_ID.",
		Default: "that of the VNet or the subnets, else unset", Propose: proposeSubscription, Derived: true,
		Changing: "Another subscription means another cluster.",
	},
}

func regions() []Option {
	options := make([]Option, len(region.All))
	for i, r := range region.All {
		options[i] = Option{r.Name, r.Title}
	}
	return options
}

// longestLabel limits the name of a VNet's group, which becomes a label on overlay nodes.
const longestLabel = 63

func proposeGroup(known answer.Values) (string, *NoRoom) {
	name := "rg-" + known.Text(answer.ClusterName)
	if known.Is(answer.Network, answer.NewVNet) {
		name = text.Shorten(name, longestLabel)
	}
	return name, nil
}

func proposeSubscription(known answer.Values) (string, *NoRoom) {
	id, _ := cluster.ParseID(cmp.Or(known.Text(answer.VNetID), known.Text(answer.NodeSubnetID)))
	return id.Subscription, nil
}
