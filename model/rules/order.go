package rules

import (
	"slices"

	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/text"
)

// notAwaited finds that Terraform may create the cluster too early. Each need lists the resources
// of which any one would meet it, and because is the setting that brings the needs about.
func notAwaited(c *cluster.Cluster, because config.Fact, needs ...[]*config.Resource) []Finding {
	var blocks []config.Address
	var headers []config.Fact
	for _, need := range needs {
		if len(need) == 0 || slices.ContainsFunc(need, func(r *config.Resource) bool { return c.Config.Awaits(c.Resource, r) }) {
			continue
		}
		if !slices.Contains(blocks, need[0].Block) {
			blocks, headers = append(blocks, need[0].Block), append(headers, need[0].Body)
		}
	}
	if len(blocks) == 0 {
		return nil
	}
	return about(dependsOn(c), because).and(headers...).as(Warning).at(AtAzure).
		say("The cluster needs %s when it is created, but Terraform is not told to wait.", text.And(blocks)).
		fix("Add %s to the cluster's depends_on.", text.And(blocks))
}
