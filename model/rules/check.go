package rules

import (
	"cmp"
	"slices"

	"akswiz/model/cluster"
)

// resourceRules judge the cluster itself, however it was written.
var resourceRules = slices.Concat(
	pluginRules, acnsRules, istioRules, privateRules, apiServerRules, rangeRules, capacityRules, subnetRules, dualStackRules,
	outboundRules, loadBalancerRules, identityRules, poolRules, tierRules, nameRules, schemaRules,
)

var all = slices.Concat(resourceRules, answerRules, plannedRangeRules, moduleRules, moduleTraps)

// All returns the built-in rules, topic by topic.
func All() []*Rule { return all }

// IDs returns the ids of the built-in rules.
func IDs() []string {
	ids := make([]string, len(all))
	for i, r := range all {
		ids[i] = string(r.ID)
	}
	return ids
}

// Lookup returns the built-in rule with that id, or nil.
func Lookup(id ID) *Rule {
	if i := slices.IndexFunc(all, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// Check returns what the given rules find in a cluster.
func Check(c *cluster.Cluster, rules []*Rule) []Finding {
	var findings []Finding
	for _, rule := range rules {
		for _, f := range rule.Check(c) {
			f.Rule = rule
			f.Severity = cmp.Or(f.Severity, rule.Severity)
			f.Stage = cmp.Or(f.Stage, rule.Stage)
			findings = append(findings, f)
		}
	}
	return findings
}
