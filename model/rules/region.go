package rules

import (
	"akswiz/model/cluster"
	"akswiz/model/region"
	"akswiz/model/text"
)

const regionList = "https://learn.microsoft.com/azure/reliability/regions-list"

var regionRules = []*Rule{
	{
		ID: "region-unknown", Severity: Warning, Stage: AtAzure,
		Summary: "akswiz does not know this region.",
		Why:     "Azure adds regions all the time, so this may be a new one, or one of a sovereign cloud. It may also be a typing error.",
		Source:  regionList,
		Check: func(c *cluster.Cluster) []Finding {
			name, _ := regionOf(c)
			if _, listed := region.Lookup(name); listed || name == "" || region.CloudOf(name).Environment != "" {
				return nil
			}
			return about(c.Get(cluster.Location)).
				say("akswiz knows no region named %q.%s", name, text.DidYouMean(name, region.Names())).
				fix("Compare it with `az account list-locations`.")
		},
	},
	{
		ID: "zones-not-in-region", Severity: Warning, Stage: AtAzure,
		Summary: "The region may not have these availability zones.",
		Why:     "Azure refuses a zone that the region lacks. Regions gain zones over time, and most that have any have three.",
		Source:  regionList,
		Check: eachPool(func(c *cluster.Cluster, pool *cluster.Pool) []Finding {
			name, _ := regionOf(c)
			r, listed := region.Lookup(name)
			zones, last := pool.Body.Get("zones"), ""
			for _, zone := range zones.Items() {
				last = max(last, zone.Literal)
			}
			if !listed || last == "" || r.HasZones && last <= "3" {
				return nil
			}
			return about(zones, c.Get(cluster.Location)).
				say("As far as akswiz knows, %s has no availability zone %s.", r.Name, last).
				fix("Leave it out, or choose another region. `az vm list-skus --zone --location %s` shows what is on offer.", r.Name)
		}),
	},
}

func regionOf(c *cluster.Cluster) (string, bool) {
	location, known := c.Get(cluster.Location).Text()
	return cluster.NormalLocation(location), known
}
