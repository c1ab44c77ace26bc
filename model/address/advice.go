package address

import (
	"fmt"
	"net/netip"
	"sort"

	"akswiz/model/text"
)

// fewestPods is the lowest max_pods that Azure takes whatever the number of nodes.
const fewestPods = 30

// WouldFit lists the changes, each enough by itself, after which Carve succeeds.
func (d Demand) WouldFit(within netip.Prefix, fixed Ranges, taken []netip.Prefix) []string {
	fits := func(changed Demand) bool {
		_, ok := changed.Carve(within, fixed, taken)
		return ok
	}
	ways := []string{fmt.Sprintf("a free /%d", d.rangeBits(d.Upgrading()))}
	pods := sort.Search(d.MaxPods, func(n int) bool { return !fits(Demand{d.Mode, d.Nodes, n + 1, d.APISubnet}) })
	if pods >= fewestPods {
		ways = append(ways, fmt.Sprintf("max_pods = %d", pods))
	}
	nodes := sort.Search(d.Nodes, func(n int) bool { return !fits(Demand{d.Mode, n + 1, d.MaxPods, d.APISubnet}) })
	if nodes > 0 {
		ways = append(ways, fmt.Sprintf("max_nodes = %d", nodes))
	}
	if !d.Mode.HasPodRange() && fits(Demand{Overlay, d.Nodes, d.MaxPods, d.APISubnet}) {
		ways = append(ways, `network_plugin_mode = "overlay"`)
	}
	return ways
}

// String describes the demand for a message.
func (d Demand) String() string {
	nodes := text.Count(d.Nodes, "node")
	if !d.Mode.HasPodRange() {
		nodes += fmt.Sprintf(" of %d pods", d.MaxPods)
	}
	return fmt.Sprintf("%s and %d more during an upgrade", nodes, d.Upgrading()-d.Nodes)
}
