package blueprint

import (
	"slices"
	"strings"

	"akswiz/model/address"
	"akswiz/model/answer"
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/question"
)

const clusterAddress config.Address = config.Address(config.KubernetesCluster) + ".this"

// addCluster writes the arguments in the order in which they appear in main.tf.
func (b *builder) addCluster() {
	name := b.said(answer.ClusterName)
	group, shortened := nodeGroup(b.Values)
	entra := b.optional(answer.AdminGroupIDs)
	r := b.add(config.KubernetesCluster, "this",
		at(cluster.Name, name),
		at(cluster.Location, b.location()),
		at(cluster.ResourceGroup, b.groupName()),
		at(cluster.DNSPrefix, from(config.TextOf(dnsPrefix(name.Literal)), answer.ClusterName)),
		at(cluster.KubernetesVersion, b.optional(answer.KubernetesVersion)),
		at(cluster.SKUTier, b.said(answer.SKUTier)),
		at(cluster.NodeResourceGroup, onlyIf(shortened, because(config.TextOf(group), "The name that Azure would choose is too long."))),
		config.Break,
		at(cluster.Private, b.said(answer.PrivateCluster)),
		at(cluster.PrivateDNSZone, b.said(answer.PrivateDNSZone)),
		at(cluster.PublicFQDN, from(config.BoolOf(b.Bool(answer.PublicFQDN)), answer.PublicFQDN)),
		at(cluster.OIDCIssuer, because(config.BoolOf(true), "azurerm 4 and 5 differ in this default, and turning it off replaces the cluster.")),
		at(cluster.WorkloadIdentity, config.BoolOf(true)),
		config.Break,
		at(cluster.LocalAccountsDisabled, onlyIf(entra.IsSet(), from(config.BoolOf(true), answer.AdminGroupIDs))),
		block(cluster.Entra, entra.IsSet(), at(cluster.AdminGroups, entra), at(cluster.AzureRBAC, from(config.BoolOf(true), answer.AdminGroupIDs))),
		b.apiServerAccess(),
		b.nodePool(),
		because(block("node_provisioning_profile", true, at(cluster.Provisioning, config.TextOf("Manual"))), "azurerm 5 requires this block."),
		b.identityBlock(),
		b.networkProfile(),
		block(cluster.Mesh, b.Bool(answer.Istio),
			at(cluster.MeshMode, from(config.TextOf("Istio"), answer.Istio)),
			at(cluster.MeshRevisions, listOf(b.said(answer.IstioRevision)))),
		config.Break,
		b.tags(),
	)
	r.DependsOn = b.awaited
	r.Needs = append(r.Needs, b.awaited...)
	r.Lifecycle.PreventDestroy = b.Bool(answer.PreventDestroy)
}

func (b *builder) apiServerAccess() config.Fact {
	ranges := b.optional(answer.AuthorizedIPRanges)
	if ranges.IsSet() && b.natAddress.IsSet() {
		// 0.0.0.0/32 stands for the cluster's own egress address, and Azure takes it only alone.
		if len(ranges.Children) == 1 && ranges.Children[0].Is("0.0.0.0/32") {
			ranges.Children = nil
		}
		ranges.Children = append(ranges.Children, b.natAddress)
		ranges = because(ranges, "The nodes reach the API server from the NAT gateway's address.")
	}
	integration := onlyIf(b.Bool(answer.APIVNetIntegration), b.said(answer.APIVNetIntegration))
	return block("api_server_access_profile", ranges.IsSet() || integration.IsSet(),
		at(cluster.VNetIntegration, integration), at(cluster.APISubnet, b.apiSubnet), at(cluster.AuthorizedRanges, ranges))
}

func (b *builder) nodePool() config.Fact {
	least, most := b.said(answer.MinNodes), b.said(answer.MaxNodes)
	scales := least.Literal != most.Literal
	return block("default_node_pool", true,
		at(cluster.PoolName, config.TextOf("system")),
		at(cluster.VMSize, b.said(answer.VMSize)),
		at(cluster.AutoScaling, onlyIf(scales, from(config.BoolOf(true), answer.MaxNodes))),
		at(cluster.MinCount, onlyIf(scales, least)),
		at(cluster.MaxCount, onlyIf(scales, most)),
		at(cluster.NodeCount, onlyIf(!scales, from(most, answer.MaxNodes, answer.MinNodes))),
		at(cluster.MaxPods, b.said(answer.MaxPods)),
		at(cluster.Zones, b.optional(answer.Zones)),
		at(cluster.NodeSubnet, b.nodeSubnet),
		at(cluster.PodSubnet, b.podSubnet),
		at(cluster.RotationName, because(config.TextOf("systemtmp"), "Lets the size, zones and max_pods change without a new cluster.")),
		because(block("upgrade_settings", true, at(cluster.MaxSurge, config.TextOf(address.DefaultSurge))),
			"Azure fills this in; left out, it would show in every plan."),
	)
}

func (b *builder) identityBlock() config.Fact {
	kind := "SystemAssigned"
	if b.identity.IsSet() {
		kind = "UserAssigned"
	}
	return block("identity", true, at(cluster.IdentityType, config.TextOf(kind)), at(cluster.IdentityIDs, listOf(b.identity)))
}

func (b *builder) networkProfile() config.Fact {
	observability, security := b.said(answer.ACNSObservability), b.said(answer.ACNSSecurity)
	acns := block(cluster.ACNS, observability.IsTrue() || security.IsTrue(),
		at(cluster.ACNSObservability, observability),
		at(cluster.ACNSSecurity, security),
		at(cluster.ACNSPolicy, onlyIf(Target(b.Values).SetsACNSPolicy() || b.Is(answer.ACNSPolicyVia, answer.ViaArgument), b.said(answer.ACNSPolicy))))
	if security.IsTrue() {
		acns.Origin = security.Origin
	}
	return block(cluster.NetworkProfile, true,
		at(cluster.Plugin, b.said(answer.NetworkPlugin)),
		at(cluster.PluginMode, onlyIf(question.Mode(b.Values) == address.Overlay, b.said(answer.NetworkPluginMode))),
		at(cluster.DataPlane, b.said(answer.NetworkDataPlane)),
		at(cluster.NetworkPolicy, onlyIf(!b.Is(answer.NetworkPolicy, answer.NoPolicy), b.said(answer.NetworkPolicy))),
		at(cluster.PodCIDR, b.said(answer.PodCIDR)),
		at(cluster.ServiceCIDR, b.said(answer.ServiceCIDR)),
		at(cluster.DNSServiceIP, b.said(answer.DNSServiceIP)),
		at(cluster.OutboundType, b.said(answer.OutboundType)),
		acns,
	)
}

// addPolicyPatch sets what azurerm cannot. It sends FQDN too, since a live cluster keeps its last policy.
func (b *builder) addPolicyPatch() {
	if !b.Bool(answer.ACNSSecurity) || !b.Is(answer.ACNSPolicyVia, answer.ViaPatch) {
		return
	}
	acns := config.ObjectOf(
		config.BoolOf(true).Named("enabled"),
		config.ObjectOf(config.BoolOf(true).Named("enabled"), at(cluster.PatchedPolicy, b.said(answer.ACNSPolicy))).Named("security"))
	r := b.add(config.Patch, "acns_policy",
		text("type", "Microsoft.ContainerService/managedClusters@2025-10-01"),
		config.RefTo(clusterAddress, "id").Named("resource_id"),
		config.Break,
		config.ObjectOf().With("properties.networkProfile.advancedNetworking", acns).Named("body"),
		config.Break,
		config.ListOf().Named("response_export_values"),
		because(config.ObjectOf(
			config.ListOf(config.TextOf("EtagMismatch"), config.TextOf("OperationNotAllowed"), config.TextOf("(?i)in progress")).Named("error_message_regex"),
		).Named("retry"), "The patch rewrites the whole cluster, and must wait for other operations on it."),
		block("timeouts", true, text("create", "60m"), text("update", "60m")),
	)
	r.Body = because(r.Body, "azurerm has no argument for the ACNS policy. Deleting this patch leaves the policy as it is;\nL7 policies are only admitted once it has been applied.")
	// azurerm drops the policy whenever it sends the ACNS block.
	r.Lifecycle.ReplaceTriggeredBy = []config.Ref{{Resource: clusterAddress, Attribute: "network_profile[0].advanced_networking"}}
}

// at names a fact after the last step of its path.
func at(path config.Path, f config.Fact) config.Fact {
	return f.Named(string(path[strings.LastIndexByte(string(path), '.')+1:]))
}

// block has the origin of its first argument. One that is left out still holds its arguments,
// unset, so that each knows its answers.
func block(path config.Path, present bool, arguments ...config.Fact) config.Fact {
	f := at(path, config.BlockOf(arguments...))
	f.Origin = arguments[0].Origin
	if !present {
		f.Presence, f.Children = config.Unset, slices.Clone(arguments)
		for i, argument := range arguments {
			f.Children[i] = onlyIf(false, argument)
		}
	}
	return f
}
