package question

import (
	"akswiz/model/answer"
	"akswiz/model/cluster"
)

var accessQuestions = []*Question{
	{
		Name: answer.AdminGroupIDs, Step: AccessStep, Kind: List, Format: guidFormat, Argument: cluster.AdminGroups,
		Prompt: "Which Entra groups administer the cluster?",
		Help:   "Give their object IDs to sign in through Entra ID with Azure RBAC, and to turn local accounts off. Left empty, the cluster uses local accounts.",
	},
	{
		Name: answer.IdentityID, Step: AccessStep, Kind: Text, Format: identityFormat, Argument: cluster.IdentityIDs,
		Prompt: "Is there an identity that the cluster must use?",
		Help:   "Give the ID of a user-assigned identity that exists. Left empty, one is made here when the network or the DNS zone needs it.",
	},
	{
		Name: answer.AssignRoles, Step: AccessStep, Kind: Flag,
		Prompt:   "Should Terraform assign the roles?",
		Help:     "Assigning roles takes Owner or Role Based Access Control Administrator on each scope, the hub's zone included. AKSWIZ.md lists the roles either way.",
		Changing: "Turning it off later deletes the assignments that Terraform made.",
		Options: []Option{
			{answer.Yes, "Assign them here, in the right order"},
			{answer.No, "Another team grants them beforehand"},
		},
	},
}
