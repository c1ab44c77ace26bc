package cluster

import "akswiz/model/config"

// Pool is the default node pool, or an azurerm_kubernetes_cluster_node_pool.
type Pool struct {
	// Resource is nil for the default pool.
	Resource *config.Resource
	// Body holds the arguments as written.
	Body                                       config.Fact
	AutoScaling, NodeCount, MinCount, MaxCount config.Fact
	// MaxPods has the default of the address mode filled in.
	MaxPods, MaxSurge config.Fact
	// NodeSubnet and PodSubnet are nil unless the pool certainly has one.
	NodeSubnet, PodSubnet *Subnet
}

// Pools returns the default pool, and then the others that certainly exist.
func (c *Cluster) Pools() []*Pool {
	if c.pools != nil {
		return c.pools
	}
	first := &Pool{
		Body:        c.Raw(DefaultPool),
		AutoScaling: c.Get(AutoScaling), NodeCount: c.Get(NodeCount), MinCount: c.Get(MinCount), MaxCount: c.Get(MaxCount),
		MaxPods: c.Get(MaxPods), MaxSurge: c.Get(MaxSurge),
		NodeSubnet: c.subnet(c.Get(NodeSubnet), c.Intent.NodeSubnetRange),
		PodSubnet:  c.subnet(c.Get(PodSubnet), c.Intent.PodSubnetRange),
	}
	c.pools = []*Pool{first}
	for _, r := range c.Config.OfType(config.NodePool) {
		if id := r.Body.Get("kubernetes_cluster_id"); !r.Uncertain && id.Ref != nil && id.Ref.Resource == c.Address {
			c.pools = append(c.pools, c.extraPool(r, first))
		}
	}
	return c.pools
}

func (c *Cluster) extraPool(r *config.Resource, first *Pool) *Pool {
	// A pool that names no subnet joins that of the default pool.
	subnet := func(path config.Path, inherited *Subnet) *Subnet {
		if id := emptyAsUnset(r.Body.Get(path)); !id.IsUnset() {
			return c.subnet(id, config.Fact{})
		}
		return inherited
	}
	p := &Pool{
		Resource: r, Body: r.Body,
		AutoScaling: r.Body.Get("auto_scaling_enabled"),
		NodeCount:   r.Body.Get("node_count"), MinCount: r.Body.Get("min_count"), MaxCount: r.Body.Get("max_count"),
		MaxPods: r.Body.Get("max_pods"), MaxSurge: r.Body.Get("upgrade_settings.max_surge"),
		NodeSubnet: subnet("vnet_subnet_id", first.NodeSubnet),
		PodSubnet:  subnet("pod_subnet_id", first.PodSubnet),
	}
	if former := r.Body.Get("enable_auto_scaling"); !p.AutoScaling.IsSet() && !former.IsUnset() {
		p.AutoScaling = former
	}
	if p.MaxPods.IsUnset() {
		p.MaxPods = c.Mode().defaultMaxPods(p.MaxPods)
	}
	return p
}

// Size returns the most nodes that the pool will have, upgrades aside: max_count with autoscaling,
// otherwise node_count.
func (p *Pool) Size() config.Fact {
	switch {
	case p.AutoScaling.IsTrue():
		return p.MaxCount
	case p.AutoScaling.IsFalse():
		return p.NodeCount
	}
	return unknown(p.NodeCount)
}

// IsWindows reports that the pool certainly runs Windows, as the default pool cannot.
func (p *Pool) IsWindows() bool { return p.Resource != nil && p.Body.Get("os_type").Is("Windows") }
