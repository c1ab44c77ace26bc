package rules

import (
	"fmt"

	"akswiz/model/address"
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/text"
)

var capacityRules = []*Rule{
	{
		ID: "node-subnet-too-small", Severity: Error, Stage: AtAzure,
		Summary: "The node subnet must hold every node that the cluster can have.",
		Why:     "Azure keeps five addresses of each subnet, and counts an autoscaling pool at its maximum. Without an overlay or a pod subnet, each node also reserves an address for every pod that it could run.",
		Source:  ipPlanning,
		Check:   func(c *cluster.Cluster) []Finding { return tooSmall(c, nodeSupplies(c)) },
	},
	{
		ID: "pod-range-too-small", Severity: Error, Stage: AtAzure,
		Summary: "The pod range must have a share for every node.",
		Why:     "Each node takes a whole /24 from pod_cidr, or at least 16 addresses from a pod subnet, however few pods it runs. Changing pod_cidr later replaces the cluster.",
		Source:  overlayDocs,
		Check:   func(c *cluster.Cluster) []Finding { return tooSmall(c, podSupplies(c)) },
	},
	{
		ID: "no-room-for-surge", Severity: Warning, Stage: OnLiveCluster,
		Summary: "Each range needs room for the extra nodes of an upgrade.",
		Why:     "An upgrade adds nodes before it removes any: max_surge of them, 10% unless set. Without addresses for them it fails with SubnetIsFull.",
		Source:  aksDocs + "upgrade-options",
		Check: func(c *cluster.Cluster) []Finding {
			var findings []Finding
			for _, s := range append(nodeSupplies(c), podSupplies(c)...) {
				if s.need(poolNodes) <= s.has && s.need(poolNodesSurging) > s.has {
					findings = append(findings, s.about(c).
						say("The %s %s has %d addresses, which hold %s but not an upgrade, which needs %d.",
							s.kind, s.cidr.Fact, s.has, text.Count(countNodes(s.pools), "node"), s.need(poolNodesSurging)).
						fix("%s", s.wayOut())...)
				}
			}
			return findings
		},
	},
	{
		ID: "max-pods-range", Severity: Error, Stage: AtAzure,
		Summary: "A node runs 10 to 250 pods, and the system pool at least 30.",
		Why:     "Azure refuses other values, and a system pool that starts with room for fewer than 30 pods. The provider checks neither.",
		Source:  ipPlanning,
		Check: eachPool(func(_ *cluster.Cluster, pool *cluster.Pool) []Finding {
			pods, known := pool.MaxPods.Int()
			if !known || pods == 0 {
				return nil
			}
			if pods < 10 || pods > 250 {
				return about(pool.MaxPods).say("max_pods is %s, outside 10 to 250.", pool.MaxPods).fix("Use 30 to 250.")
			}
			start := pool.NodeCount
			if start.IsUnset() {
				start = pool.MinCount
			}
			if nodes, _ := start.Int(); pool.Resource == nil && nodes > 0 && nodes*pods < 30 {
				return about(pool.MaxPods, start).
					say("The system pool starts with %s of %d pods, and needs room for 30 pods.", text.Count(nodes, "node"), pods).
					fix("Raise max_pods to %d, or start with more nodes.", (30+nodes-1)/nodes)
			}
			return nil
		}),
	},
}

// supplyKind names a range from which nodes take addresses.
type supplyKind string

const (
	nodeSubnet supplyKind = "node subnet"
	podSubnet  supplyKind = "pod subnet"
	podRange   supplyKind = "pod range"
)

// supply is such a range, and the pools that draw on it. What is unknown counts as nothing, so a need is never overstated.
type supply struct {
	kind supplyKind
	// argument is the cluster's argument that leads to the range.
	argument config.Fact
	cidr     cluster.Range
	has      int
	mode     address.Mode
	pools    []*cluster.Pool
}

func nodeSupplies(c *cluster.Cluster) []supply { return subnetSupplies(c, nodeSubnet, nodeSubnetOf) }

func podSupplies(c *cluster.Cluster) []supply {
	if c.Mode().Is(address.PodSubnet) {
		return subnetSupplies(c, podSubnet, podSubnetOf)
	}
	if r, found := cluster.IPv4(c.Network().Pods); found && c.Mode().Is(address.Overlay, address.Kubenet) {
		return []supply{{podRange, r.Fact, r, address.Size(r.Prefix), c.Mode().Mode, c.Pools()}}
	}
	return nil
}

func subnetSupplies(c *cluster.Cluster, kind supplyKind, subnetOf func(*cluster.Pool) *cluster.Subnet) []supply {
	var supplies []supply
	for _, use := range bySubnet(c, subnetOf) {
		if r, found := cluster.IPv4(use.subnet.Ranges); found && use.subnet.Complete {
			supplies = append(supplies, supply{kind, use.subnet.ID, r, address.Usable(r.Prefix), c.Mode().Mode, use.pools})
		}
	}
	return supplies
}

func tooSmall(c *cluster.Cluster, supplies []supply) []Finding {
	var findings []Finding
	for _, s := range supplies {
		if need := s.need(poolNodes); need > s.has {
			findings = append(findings, s.about(c).
				say("The %s %s has %d addresses, but needs %d for %s%s.", s.kind, s.cidr.Fact, s.has, need, text.Count(countNodes(s.pools), "node"), s.share()).
				fix("%s", s.wayOut())...)
		}
	}
	return findings
}

// need counts the addresses that the pools take, with that many nodes each.
func (s *supply) need(nodes func(*cluster.Pool) int) int {
	total := 0
	for _, pool := range s.pools {
		each := address.NodeSlice
		switch s.kind {
		case nodeSubnet:
			pods, _ := pool.MaxPods.Int()
			each = s.mode.NodeAddresses(pods)
		case podSubnet:
			each = address.PodBatch
		}
		total += nodes(pool) * each
	}
	return total
}

// holdsPods reports that a node subnet also gives pods their addresses.
func (s *supply) holdsPods() bool { return s.kind == nodeSubnet && s.mode == address.NodeSubnet }

func (s *supply) about(c *cluster.Cluster) *draft {
	d := about(s.argument).and(s.cidr.Fact).and(sizes(s.pools)...)
	if s.holdsPods() {
		for _, pool := range s.pools {
			d.and(pool.MaxPods)
		}
	}
	if s.holdsPods() || s.kind != nodeSubnet {
		d.and(c.Mode().Facts...)
	}
	return d
}

// share says what each node takes, where that is more than one address.
func (s *supply) share() string {
	switch {
	case s.kind == podRange:
		return ", a /24 each"
	case s.kind == podSubnet:
		return fmt.Sprintf(", at least %d each", address.PodBatch)
	case s.holdsPods() && len(s.pools) == 1:
		return fmt.Sprintf(" with %s pods each", s.pools[0].MaxPods)
	case s.holdsPods():
		return " and their pods"
	}
	return ""
}

func (s *supply) wayOut() string {
	need := s.need(poolNodesSurging)
	switch {
	case s.kind == podRange:
		return fmt.Sprintf("Make pod_cidr a /%d or larger, or allow fewer nodes.", address.RangeBits(need))
	case s.holdsPods():
		return fmt.Sprintf("Make the subnet a /%d or larger, lower max_pods, allow fewer nodes, or use an overlay.", address.SubnetBits(need))
	}
	return fmt.Sprintf("Make the subnet a /%d or larger, or allow fewer nodes.", address.SubnetBits(need))
}

// poolNodes counts the most nodes of a pool, or none where that is unknown or beyond what node-count-range allows.
func poolNodes(pool *cluster.Pool) int {
	if nodes, _ := pool.Size().Int(); nodes > 0 && nodes <= maxPoolNodes {
		return nodes
	}
	return 0
}

// poolNodesSurging counts them during an upgrade. Spot pools, and those that upgrade by max_unavailable, add none.
func poolNodesSurging(pool *cluster.Pool) int {
	nodes, maxSurge := poolNodes(pool), pool.MaxSurge.Literal
	if pool.MaxSurge.IsUnset() && pool.Body.Get("priority").IsNot("Spot") && pool.Body.Get("upgrade_settings.max_unavailable").IsUnset() {
		maxSurge = address.DefaultSurge
	}
	surge, _ := address.Surge(maxSurge, nodes)
	return nodes + min(surge, nodes)
}

func countNodes(pools []*cluster.Pool) int {
	total := 0
	for _, pool := range pools {
		total += poolNodes(pool)
	}
	return total
}

// sizes returns the facts behind countNodes.
func sizes(pools []*cluster.Pool) []config.Fact {
	var facts []config.Fact
	for _, pool := range pools {
		if poolNodes(pool) > 0 {
			facts = append(facts, pool.Size())
		}
	}
	return facts
}
