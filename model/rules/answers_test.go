package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"akswiz/internal/answerfile"
	"akswiz/model/answer"
	"akswiz/model/resolve"
	"akswiz/model/rules"
)

const (
	ownSubscription = "11111111-1111-1111-1111-111111111111"
	inSpoke         = "network=new-subnets vnet_cidr=10.20.0.0/22 vnet_id=/subscriptions/" + ownSubscription + "/resourceGroups/net/providers/Microsoft.Network/virtualNetworks/spoke"
	foreignIdentity = "identity_id=/subscriptions/22222222-2222-2222-2222-222222222222/resourceGroups/id/providers/Microsoft.ManagedIdentity/userAssignedIdentities/aks"
)

// answerFixtures are for the rules that only answers can trip. The near miss is added to what trips.
var answerFixtures = []struct {
	rule            rules.ID
	severity        rules.Severity
	trips, nearMiss string
}{
	{"region-unknown", rules.Warning, "location=westeurop", "location=chinanorth3"},
	{"zones-not-in-region", rules.Warning, "zones=1 location=westus", "location=westus3"},
	{"zones-not-in-region", rules.Warning, "zones=1,4", "zones=1,3"},
	{"subscription-mismatch", rules.Error, inSpoke + " subscription_id=22222222-2222-2222-2222-222222222222", "subscription_id=" + ownSubscription},
	{"subscription-mismatch", rules.Error, inSpoke + " assign_roles=true " + foreignIdentity, "assign_roles=false"},
	{"routing-needs-peered-vnet", rules.Error, "outbound_type=userDefinedRouting network=new-vnet", inSpoke + " firewall_ip=10.0.0.4"},
	{"roles-elsewhere-need-identity", rules.Error, inSpoke + " assign_roles=false", foreignIdentity},
	{"tags-invalid", rules.Error, "tags.a/b=c", "tags.a/b= tags.a-b=c/d"},
	{"tags-invalid", rules.Error, "tags.team=a tags.Team=b", "tags.Team="},
	{"tags-invalid", rules.Error, "tags.a=" + strings.Repeat("x", 257), "tags.a=" + strings.Repeat("x", 256)},
	{"tags-invalid", rules.Error, numberedTags(51), "tags.50="},
	{"subnet-outside-range", rules.Error, inSpoke + " node_subnet_cidr=10.20.4.0/24", "node_subnet_cidr=10.20.3.0/24"},
	{"subnet-outside-range", rules.Error, inSpoke + " node_subnet_cidr=10.20.0.0/21", "node_subnet_cidr=10.20.0.0/22"},
	{"subnets-overlap", rules.Error, inSpoke + " api_vnet_integration=true node_subnet_cidr=10.20.0.0/24 api_subnet_cidr=10.20.0.240/28", "api_subnet_cidr=10.20.1.0/28"},
	{"subnets-overlap", rules.Error, inSpoke + " outbound_type=userDefinedRouting firewall_ip=10.20.0.4 node_subnet_cidr=10.20.0.0/24", "node_subnet_cidr="},
	{"vnet-overlaps-avoided-range", rules.Error, "network=new-vnet vnet_cidr=10.20.0.0/22 avoid_cidrs=10.20.3.0/24", inSpoke},
	{"vnet-overlaps-avoided-range", rules.Warning, inSpoke + " avoid_cidrs=10.0.0.0/8", "avoid_cidrs=10.0.0.0/12"},
	{"target-cannot-express", rules.Error, "target=cloudastro acns_observability=true", "target=avm"},
	{"target-cannot-express", rules.Error, "target=cloudastro acns_security=true acns_policy=L7", "target=avm"},
	{"target-cannot-express", rules.Error, "target=cloudastro api_vnet_integration=true", "api_vnet_integration=false"},
	{"no-room-for-rotation", rules.Warning, inSpoke + " node_subnet_cidr=10.20.0.0/26 max_nodes=30", "max_nodes=29"},
}

func numberedTags(n int) string {
	var flags strings.Builder
	for i := range n {
		fmt.Fprintf(&flags, " tags.%d=x", i)
	}
	return flags.String()
}

func TestRulesAboutAnswers(t *testing.T) {
	problems := func(flags string) []resolve.Problem {
		source, diags := answerfile.FromFlags(strings.Fields("name=shop location=westeurope " + flags))
		if diags.HasErrors() {
			t.Fatal(diags)
		}
		brief, _ := resolve.Merge(resolve.Request{Sources: []answer.Source{source}})
		return slices.DeleteFunc(brief.Solve().Problems, func(p resolve.Problem) bool { return p.Severity == rules.Note })
	}
	for _, c := range answerFixtures {
		if got := problems(c.trips); !slices.ContainsFunc(got, func(p resolve.Problem) bool { return p.Rule == rules.Lookup(c.rule) && p.Severity == c.severity }) {
			t.Errorf("%s does not trip %s: %+v", c.trips, c.rule, got)
		}
		if got := problems(c.trips + " " + c.nearMiss); len(got) > 0 {
			t.Errorf("the near miss of %s, %s, gives %+v", c.rule, c.nearMiss, got)
		}
	}
}
