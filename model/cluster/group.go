package cluster

import "akswiz/model/config"

// ExistingGroup returns the name of a resource group that is called so and exists apart from the cluster.
func (c *Cluster) ExistingGroup(name config.Fact) (config.Fact, bool) {
	if own := c.Get(ResourceGroup); same(own, name) {
		return own, true
	}
	if r := c.referent(name, config.ResourceGroup); r != nil && name.Ref.Attribute == "name" && name.Ref.Suffix == "" {
		return r.Body.Get("name"), true
	}
	for _, r := range c.Config.OfType(config.ResourceGroup) {
		if other := r.Body.Get("name"); !r.Uncertain && same(other, name) && !c.Config.Awaits(r, c.Resource) {
			return other, true
		}
	}
	return config.Fact{}, false
}

// defaultNodeGroup fills in an unset node_resource_group.
func (c *Cluster) defaultNodeGroup(f config.Fact) config.Fact {
	group, name, location := c.Get(ResourceGroup), c.Get(Name), c.Get(Location)
	if group.Literal == "" || name.Literal == "" || location.Literal == "" {
		return f
	}
	f.Sensitive = group.Sensitive || name.Sensitive || location.Sensitive
	return defaulted(f, "MC_"+group.Literal+"_"+name.Literal+"_"+NormalLocation(location.Literal))
}
