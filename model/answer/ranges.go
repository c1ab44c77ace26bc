package answer

import (
	"net/netip"
	"strings"

	"akswiz/model/address"
)

// RangeFor names the answer that holds the range for each use.
var RangeFor = map[address.Use]Name{
	address.ForNodes:     NodeSubnetCIDR,
	address.ForPods:      PodSubnetCIDR,
	address.ForAPIServer: APISubnetCIDR,
	address.PodRange:     PodCIDR,
}

// Ranges returns those of the ranges that are given.
func (vs Values) Ranges() address.Ranges {
	ranges := address.Ranges{}
	for use, name := range RangeFor {
		if p := vs.Prefix(name); p.IsValid() {
			ranges[use] = p
		}
	}
	return ranges
}

// Prefix returns the range in an answer, or one that is not valid.
func (vs Values) Prefix(name Name) netip.Prefix { return Prefix(vs[name].Text) }

// Prefixes returns the ranges in those answers, lists included.
func (vs Values) Prefixes(names ...Name) []netip.Prefix {
	var prefixes []netip.Prefix
	for _, name := range names {
		if p := vs.Prefix(name); p.IsValid() {
			prefixes = append(prefixes, p)
		}
		for _, item := range vs[name].List {
			prefixes = append(prefixes, Prefix(item))
		}
	}
	return prefixes
}

// Prefix reads a range, or an address as a /32. Other text gives one that is not valid.
func Prefix(text string) (p netip.Prefix) {
	if strings.Contains(text, "/") {
		p, _ = netip.ParsePrefix(text)
	} else if text != "" {
		p, _ = netip.ParsePrefix(text + "/32")
	}
	return p
}
