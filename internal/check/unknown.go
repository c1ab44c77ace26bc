package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"akswiz/internal/terraform"
	"akswiz/model/cluster"
	"akswiz/model/config"
)

// Cluster is a cluster that was checked, and what of it could not be.
type Cluster struct {
	Address config.Address
	At      hcl.Range
	// Unknown lists the arguments that no rule could judge. Those of a node pool start with its address.
	Unknown []config.Path
	// Lacks lists the variables that would tell some of them.
	Lacks []string
	// Outside reports that others depend on what only Terraform can find out.
	Outside bool
}

func describe(c *cluster.Cluster) Cluster {
	d := Cluster{Address: c.Address, At: c.Body.Origin.Range}
	d.gather(c.Config, c.Body, "")
	for _, pool := range c.Config.OfType(config.NodePool) {
		if owner := pool.Body.Get("kubernetes_cluster_id").Ref; owner != nil && owner.Resource == c.Address {
			d.gather(c.Config, pool.Body, config.Path(pool.Address))
		}
	}
	if c.Uncertain {
		d.Lacks = append(d.Lacks, terraform.Lacks(c.Instances)...)
	}
	slices.Sort(d.Unknown)
	slices.Sort(d.Lacks)
	d.Unknown, d.Lacks = slices.Compact(d.Unknown), slices.Compact(d.Lacks)
	return d
}

func (d *Cluster) gather(cfg *config.Config, f config.Fact, path config.Path) {
	if f.IsUnset() || f.Name == "tags" {
		return
	}
	for _, child := range f.Children {
		if f.Sensitive {
			child.Name, child.Origin = "", nil // The keys of a secret are part of it.
		}
		d.gather(cfg, child, config.Path(strings.Trim(string(path)+"."+child.Name, ".")))
	}
	gap, isGap := gapIn(cfg, f)
	if !isGap {
		return
	}
	if f.Origin != nil {
		path = cmp.Or(f.Origin.Input, path)
	}
	lacks := terraform.Lacks(gap)
	d.Unknown, d.Lacks = append(d.Unknown, cmp.Or(path, "*")), append(d.Lacks, lacks...)
	d.Outside = d.Outside || len(lacks) == 0
}

// gapIn returns what is missing to judge a fact. The rules can follow an ID that only apply will tell, but
// need the range of a subnet.
func gapIn(cfg *config.Config, f config.Fact) (gap config.Fact, isGap bool) {
	if f.Shape != config.Opaque {
		return f, false
	}
	if f.Ref == nil || !f.IsSet() || !strings.HasSuffix(f.Ref.Attribute, "id") && f.Ref.Attribute != "ip_address" {
		return f, true
	}
	target := cfg.At(f.Ref.Resource)
	if target == nil || !strings.HasPrefix(string(target.Type), "azurerm_") {
		return f, true
	}
	prefixes := target.Body.Get("address_prefixes")
	return prefixes, target.Type == config.Subnet && (prefixes.IsUnset() || !prefixes.IsKnown())
}

// noteBlindSpots records where a cluster may be that was not checked.
func (r *Result) noteBlindSpots(cfg *config.Config, clusters []*cluster.Cluster) {
	for _, resource := range cfg.Resources {
		apiType, _ := resource.Body.Get("type").Text()
		isCluster := func(c *cluster.Cluster) bool { return c.Address == resource.Address }
		switch {
		case resource.Kind == config.Managed && resource.Type == "azapi_resource" && strings.HasPrefix(strings.ToLower(apiType), managedClusters):
			r.ByAzAPI = append(r.ByAzAPI, resource.Address)
		case resource.Call != nil && !resource.Call.Followed && !slices.ContainsFunc(clusters, isCluster):
			r.Uninstalled = append(r.Uninstalled, resource.Block)
		}
	}
	slices.Sort(r.Uninstalled)
	r.Uninstalled = slices.Compact(r.Uninstalled)
}

const managedClusters = "microsoft.containerservice/managedclusters@"
