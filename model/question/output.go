package question

import (
	"akswiz/model/answer"
	"akswiz/model/cluster"
	"akswiz/model/modules"
)

var outputQuestions = []*Question{
	{
		Name: answer.Target, Step: OutputStep, Kind: Choice,
		Prompt:   "What should make the cluster?",
		Help:     "The network, identity and roles around it are the same for all three.",
		Changing: "Changing it later destroys the cluster, unless you move it in Terraform's state.",
		Options: []Option{
			{string(modules.AzureRM), "The plain azurerm_kubernetes_cluster"},
			{string(modules.AVM), "The Azure Verified Module"},
			{string(modules.CloudAstro), "CloudAstro's module"},
		},
	},
	{
		Name: answer.ACNSPolicyVia, Step: OutputStep, Kind: Choice, Unasked: true, Sticky: true,
		Needs:  []Need{unless(answer.Target, string(modules.AVM))},
		Prompt: "How should the ACNS policy be sent?",
		Help: "A live cluster keeps its policy when the setting is removed, so once this is set it stays, " +
			"and FQDN is sent as well. The Azure Verified Module sets the policy itself.",
		Options: []Option{
			{answer.ViaPatch, "A patch in acns_policy.tf"},
			{answer.ViaArgument, "The policy argument, which no released azurerm has"},
		},
		Default: "unset; azapi once the policy is L7 or None",
		Propose: func(known answer.Values) (string, *NoRoom) {
			if known.Is(answer.ACNSPolicy, "L7", "None") {
				return answer.ViaPatch, nil
			}
			return "", nil
		},
	},
	{
		Name: answer.RemoteState, Step: OutputStep, Kind: Flag,
		Prompt:   "Keep Terraform's state in Azure Storage?",
		Help:     "The state holds the cluster's credentials. The storage account is named at `terraform init`; AKSWIZ.md has the command.",
		Changing: "Can be changed later, with terraform init -migrate-state.",
		Options:  offOrOn("A local file", "A storage account that you name at init"),
	},
	{
		Name: answer.PreventDestroy, Step: OutputStep, Kind: Flag,
		Prompt:  "Should Terraform refuse to destroy the cluster?",
		Help:    "Any plan that would delete or replace the cluster then fails, until you turn this off.",
		Options: offOrOn("Allow destroy and replacement", "Fail such plans (prevent_destroy)"),
	},
	{
		Name: answer.Tags, Step: OutputStep, Kind: Tags, Argument: cluster.Tags,
		Prompt: "Which tags should the resources carry?",
		Help:   "Type them as team=platform, env=prod. In a flag each is --set tags.team=platform. Tags of later sources add to those of earlier ones.",
	},
	{
		Name: answer.IgnoreRules, Step: OutputStep, Kind: List, Format: ruleFormat, Unasked: true,
		Prompt: "Which rules should be ignored?",
		Help:   "The way out when Azure changes before akswiz does. They are written as ignore comments too, so that check agrees. Guardrails cannot be ignored.",
	},
}
