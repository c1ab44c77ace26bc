package rules

import (
	"slices"

	"akswiz/model/address"
	"akswiz/model/cluster"
	"akswiz/model/config"
)

const dualStackDocs = aksDocs + "configure-dual-stack"

var dualStackRules = []*Rule{
	{
		ID: "ip-versions-mismatch", Severity: Error, Stage: AtApply,
		Summary: "The ranges must match ip_versions, in number and order.",
		Why:     "A cluster has IPv4 alone, or IPv4 and IPv6. With both, pod_cidrs and service_cidrs take one range of each, and the IPv6 service range is a /108 at most.",
		Source:  dualStackDocs,
		Check: func(c *cluster.Cluster) []Finding {
			versions := c.Get(cluster.IPVersions)
			if len(versions.Children) == 1 && versions.Children[0].Is("IPv6") {
				return about(versions).say("ip_versions is %s, but AKS has no IPv6 without IPv4.", versions).fix(`Write ["IPv4", "IPv6"].`)
			}
			findings := slices.Concat(judgeFamilies(versions, c.Get(cluster.PodCIDRs)), judgeFamilies(versions, c.Get(cluster.ServiceCIDRs)))
			for _, r := range c.Network().Services {
				if r.Prefix.Addr().Is6() && r.Prefix.Bits() < 108 {
					findings = append(findings, about(r.Fact).at(AtAzure).say("The IPv6 service range %s is larger than a /108.", r.Fact).fix("Use a /108.")...)
				}
			}
			return findings
		},
	},
	{
		ID: "dual-stack-needs-overlay", Severity: Error, Stage: AtAzure,
		Summary: "Dual stack needs an overlay, in a subnet that has IPv6.",
		Why:     "Microsoft documents IPv6 for Azure CNI Overlay only; kubenet and a CNI of your own only warn. Nodes take an address of each family from their subnet.",
		Source:  dualStackDocs,
		Check: func(c *cluster.Cluster) []Finding {
			if !c.DualStack() {
				return nil
			}
			versions, mode, nodes := c.Get(cluster.IPVersions), c.Mode(), c.Network().Nodes
			if nodes != nil && nodes.Complete && !slices.ContainsFunc(nodes.Ranges, func(r cluster.Range) bool { return r.Prefix.Addr().Is6() }) {
				return about(versions, nodes.ID, nodes.Ranges[0].Fact).
					say("The cluster has IPv6, but its node subnet %s does not.", nodes.Ranges[0].Fact).
					fix("Add an IPv6 range to the VNet, and a /64 of it to the subnet.")
			}
			if mode.Is(address.NodeSubnet, address.PodSubnet, address.Kubenet, address.OwnCNI) {
				return about(versions).and(mode.Facts...).warningIf(mode.HasPodRange()).
					say("Dual stack is documented for an overlay only, but the cluster uses %s.", mode.Mode).
					fix(`Use network_plugin "azure" with network_plugin_mode "overlay", or IPv4 alone.`)
			}
			return nil
		},
	},
	{
		ID: "dual-stack-unsupported-feature", Severity: Error, Stage: AtAzure,
		Summary: "Dual stack excludes Azure and Calico policies, and Standard NAT.",
		Why:     "These handle IPv4 only. Cilium, the load balancer and a StandardV2 NAT gateway handle both families.",
		Source:  aksDocs + "azure-cni-overlay",
		Check: func(c *cluster.Cluster) []Finding {
			if !c.DualStack() {
				return nil
			}
			const fix = "Use Cilium for policies, and the load balancer or a StandardV2 NAT gateway for egress."
			versions, outbound := c.Get(cluster.IPVersions), c.Get(cluster.OutboundType)
			if feature, found := firstOf(c, setting{cluster.NetworkPolicy, "azure"}, setting{cluster.NetworkPolicy, "calico"}, setting{cluster.OutboundType, "managedNATGateway"}); found {
				return about(feature, versions).say("%s is %s, which does not support IPv6.", feature.Path, feature).fix(fix)
			}
			if nodes := c.Network().Nodes; nodes != nil && outbound.Is("userAssignedNATGateway") {
				if gateway := c.Target(c.NATGateway(nodes).ID); gateway != nil && gateway.Kind == config.Managed && gateway.Body.Get("sku_name").IsNot("StandardV2") {
					return about(outbound, versions, gateway.Body.Get("sku_name")).say("%s is a Standard NAT gateway, which does not support IPv6.", gateway.Address).fix(fix)
				}
			}
			return nil
		},
	},
}

// judgeFamilies compares pod_cidrs or service_cidrs with ip_versions.
func judgeFamilies(versions, list config.Fact) []Finding {
	const fix = `For dual stack set ip_versions to ["IPv4", "IPv6"], and give one range of each in that order.`
	ranges := cluster.Ranges(list)
	if len(ranges) == 0 || len(ranges) != len(list.Children) || !versions.IsKnown() {
		return nil
	}
	want := versions.Children
	if len(want) == 0 {
		want = []config.Fact{config.TextOf("IPv4")}
	}
	if len(ranges) > len(want) {
		return about(versions, list).say("%s has %d ranges, but ip_versions is %s.", list.Path, len(ranges), versions).fix(fix)
	}
	if !slices.EqualFunc(ranges, want, func(r cluster.Range, family config.Fact) bool { return r.Prefix.Addr().Is6() == family.Is("IPv6") }) {
		return about(list, versions).at(AtAzure).say("The ranges %s do not match ip_versions, which is %s.", list, versions).fix(fix)
	}
	return nil
}
