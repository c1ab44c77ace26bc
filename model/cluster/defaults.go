package cluster

import (
	"slices"

	"akswiz/model/address"
	"akswiz/model/config"
	"akswiz/model/schema"
)

// The ranges that Azure uses where the configuration names none.
const (
	DefaultPodCIDR      = "10.244.0.0/16"
	DefaultServiceCIDR  = "10.0.0.0/16"
	DefaultDNSServiceIP = "10.0.0.10"
)

// argument is what Get knows about one argument.
type argument struct {
	// choices are the accepted values, where they can be listed.
	choices []string
	// usual is the default, where nothing else decides it.
	usual string
	// former is its name in earlier releases.
	former config.Path
}

var arguments = fromSchema(map[config.Path]*argument{
	Plugin:           {},
	PluginMode:       {},
	DataPlane:        {usual: "azure"},
	NetworkPolicy:    {},
	NetworkMode:      {},
	IPVersions:       {},
	LoadBalancerSKU:  {usual: "standard"},
	OutboundType:     {usual: "loadBalancer"},
	ACNSPolicy:       {},
	MeshMode:         {},
	SKUTier:          {usual: "Free"},
	SupportPlan:      {usual: "KubernetesOfficial"},
	UpgradeChannel:   {},
	NodeOSChannel:    {usual: "NodeImage"},
	IdentityType:     {},
	Provisioning:     {usual: "Manual"},
	ProvisionedPools: {},
	ArtifactSource:   {usual: "Direct"},
	OSSKU:            {},
	KubernetesRBAC:   {usual: "true"},
	AutoScaling:      {},
	AuthorizedRanges: {},
	VNetIntegration:  {},
})

func fromSchema(arguments map[config.Path]*argument) map[config.Path]*argument {
	for path, a := range arguments {
		a.choices = schema.Cluster.At(path).Choices()
	}
	for _, rename := range schema.Renames {
		if a := arguments[rename.Now]; a != nil {
			a.former = rename.Former
		}
	}
	return arguments
}

// Get returns an argument as it will be in force: where the configuration omits it or leaves it
// empty, the default of the provider or of Azure, marked Defaulted. It reads the names of azurerm 3
// too. A value that is none of the provider's is unknown, so that one misspelling is one finding.
func (c *Cluster) Get(path config.Path) config.Fact {
	f, a := c.Raw(path), arguments[path]
	if a != nil && a.former != "" && !f.IsSet() {
		if former := c.Raw(a.former); !former.IsUnset() {
			f = former
		}
	}
	if a != nil && a.choices != nil && !accepted(f, a.choices) {
		f.Shape, f.Literal, f.Children = config.Opaque, "", nil
	}
	if f = emptyAsUnset(f); !f.IsUnset() {
		return f
	}
	if a != nil && a.usual != "" {
		return defaulted(f, a.usual)
	}
	return c.dependentDefault(f)
}

// dependentDefault fills in an unset argument whose default follows from others.
func (c *Cluster) dependentDefault(f config.Fact) config.Fact {
	switch f.Path {
	case NetworkPolicy:
		plane := c.Get(DataPlane)
		return defaultedIf(f, "cilium", plane.Is("cilium"), plane.IsNot("cilium"))
	case PrivateDNSZone:
		private := c.Get(Private)
		return defaultedIf(f, "System", private.IsTrue(), private.IsFalse())
	case ACNSPolicy:
		if patched := c.WrittenPolicy(); !patched.IsUnset() {
			return patched
		}
		security := c.Get(ACNSSecurity)
		return defaultedIf(f, "FQDN", security.IsTrue(), security.IsFalse())
	case OIDCIssuer:
		five := config.Version{Major: 5}
		return defaultedIf(f, "true", c.Config.AzureRM.AllFrom(five), c.Config.AzureRM.AllBefore(five))
	case PodCIDR:
		if list := c.Get(PodCIDRs); list.IsUnset() {
			return defaultedIf(f, DefaultPodCIDR, c.Mode().Is(address.Overlay, address.Kubenet), c.Mode().Mode != "")
		}
	case ServiceCIDR:
		if list := c.Get(ServiceCIDRs); list.IsUnset() {
			return defaulted(f, DefaultServiceCIDR)
		}
	case DNSServiceIP:
		if c.Get(ServiceCIDR).Defaulted {
			return defaulted(f, DefaultDNSServiceIP)
		}
	case NodeResourceGroup:
		return c.defaultNodeGroup(f)
	case MaxPods:
		return c.Mode().defaultMaxPods(f)
	}
	return f
}

func accepted(f config.Fact, choices []string) bool {
	if _, known := f.Text(); known {
		return f.Is(choices...)
	}
	return !slices.ContainsFunc(f.Children, func(item config.Fact) bool { return !accepted(item, choices) })
}

// emptyAsUnset follows the provider, which cannot tell "" and [] from an omitted argument.
func emptyAsUnset(f config.Fact) config.Fact {
	if f.Shape == config.Text && f.Literal == "" || f.Shape == config.List && len(f.Children) == 0 {
		f.Presence = config.Unset
	}
	return f
}

func defaulted(f config.Fact, value string) config.Fact {
	f.Presence, f.Shape, f.Literal, f.Defaulted = config.Set, config.Text, value, true
	if value == "true" {
		f.Shape = config.Bool
	}
	return f
}

// defaultedIf fills in a default that certainly holds, leaves out one that certainly does not, and
// is otherwise unknown.
func defaultedIf(f config.Fact, value string, holds, fails bool) config.Fact {
	switch {
	case holds:
		return defaulted(f, value)
	case !fails:
		return unknown(f)
	}
	return f
}
