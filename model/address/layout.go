package address

import (
	"fmt"
	"net/netip"
)

const (
	// KubenetNodes is as many nodes as a route table has routes for.
	KubenetNodes = 400
	// PoolNodes is the most that one node pool holds.
	PoolNodes = 1000
	// apiServerAddresses is the least that a cluster takes from its API server subnet.
	apiServerAddresses = 9
)

// Layout describes a plan, for drawing it.
type Layout struct {
	// Within is the range that the subnets are carved from. It is not valid unless akswiz makes them.
	Within netip.Prefix
	Parts  []Part
	// Nodes is the most nodes that the plan can ever hold, surge included, and Limit says what sets that.
	Nodes int
	Limit string
}

// Part is one range of a layout.
type Part struct {
	Use   Use
	Range netip.Prefix
	// Used of its Room addresses are taken when the largest cluster upgrades.
	Used, Room int
	// Nodes is how many it holds, or zero if the number of nodes does not bear on it.
	Nodes int
}

// Layout describes how the demand fills the ranges that are known.
func (d Demand) Layout(within netip.Prefix, ranges Ranges) Layout {
	layout := Layout{Within: within, Nodes: PoolNodes, Limit: "the size of one node pool"}
	if d.Mode == Kubenet {
		layout.Nodes, layout.Limit = KubenetNodes, "kubenet's route table"
	}
	for _, use := range append(d.subnets(), PodRange) {
		p, known := ranges[use]
		if !known {
			continue
		}
		part := Part{Use: use, Range: p, Used: d.Upgrading() * d.perNode(use), Room: room(use, p)}
		switch {
		case use == ForAPIServer:
			part.Used = apiServerAddresses
		case use == PodRange && d.Mode == OwnCNI:
			// The user's CNI decides how it divides the range.
		default:
			if part.Nodes = d.Holds(use, p); part.Nodes < layout.Nodes {
				layout.Nodes, layout.Limit = part.Nodes, fmt.Sprintf("the %s %s", use, p)
			}
		}
		layout.Parts = append(layout.Parts, part)
	}
	return layout
}

// Ceiling says how far the cluster can grow.
func (l Layout) Ceiling() string {
	return fmt.Sprintf("This plan holds up to %d nodes, surge included. The limit is %s.", l.Nodes, l.Limit)
}
