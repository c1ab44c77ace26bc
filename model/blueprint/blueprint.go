// Package blueprint turns answers into the resources that make the cluster. It judges nothing: any
// answers give a blueprint, and each fact in it remembers the answers that decided it, so that a
// rule's finding leads back to them.
package blueprint

import (
	"cmp"
	"slices"
	"time"

	"akswiz/model/answer"
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/modules"
	"akswiz/model/question"
)

type builder struct {
	answer.Values
	cfg *config.Config
	// group is nil where the resource group exists already.
	group *config.Resource
	// The IDs that the cluster refers to. Each is unset where there is no such thing.
	vnet, nodeSubnet, podSubnet, apiSubnet, routeTable, natAddress, identity config.Fact
	// awaited are the resources that must exist before the cluster, though it refers to none of them.
	awaited []config.Address
}

// Build returns the plain cluster that the answers describe, with its surroundings. A required
// answer that is missing becomes a value that is unknown.
func Build(values answer.Values, today time.Time) *cluster.Cluster {
	b := &builder{Values: values, cfg: &config.Config{}}
	b.cfg.AzureRM, _ = config.ParseReleases(Target(values).Requirements().AzureRM)
	b.cfg.Subscription = b.optional(answer.SubscriptionID)
	b.addGroup()
	b.addNetwork()
	b.addEgress()
	b.addIdentity()
	b.addCluster()
	b.addPolicyPatch()
	b.addAdminRoles()
	return cluster.Find(b.cfg, b.intent(today))[0]
}

// Written returns the cluster as it is written: for a module target, read back from its call.
func Written(c *cluster.Cluster) *cluster.Cluster {
	return cluster.Find(Target(c.Intent.Answers).Write(c.Config), c.Intent)[0]
}

// Target returns what the answers choose to make the cluster with.
func Target(values answer.Values) modules.Target { return modules.Target(values.Text(answer.Target)) }

func (b *builder) intent(today time.Time) cluster.Intent {
	intent := cluster.Intent{
		Today: today, Answers: b.Values,
		Target:         b.said(answer.Target),
		NoPolicy:       from(config.BoolOf(b.Is(answer.NetworkPolicy, answer.NoPolicy)), answer.NetworkPolicy),
		RolesElsewhere: from(config.BoolOf(!b.Bool(answer.AssignRoles)), answer.AssignRoles),
		Avoid:          b.optional(answer.AvoidCIDRs),
	}
	switch b.Text(answer.Network) {
	case answer.NewSubnets:
		intent.Allotted = b.optional(answer.VNetCIDR)
	case answer.ExistingSubnets:
		intent.NodeSubnetRange = b.optional(answer.NodeSubnetCIDR)
		intent.PodSubnetRange = b.optional(answer.PodSubnetCIDR)
		intent.APISubnetRange = b.optional(answer.APISubnetCIDR)
	}
	return intent
}

func (b *builder) addGroup() {
	if b.Bool(answer.CreateResourceGroup) {
		b.group = b.add(config.ResourceGroup, "this",
			b.said(answer.ResourceGroup).Named("name"), b.said(answer.Location).Named("location"), config.Break, b.tags())
	}
}

// placed starts the arguments of a resource in the cluster's group, named after the cluster.
func (b *builder) placed(prefix string, more ...config.Fact) []config.Fact {
	return slices.Concat([]config.Fact{
		from(config.TextOf(ownName(prefix, b.Values)), answer.ClusterName).Named("name"),
		b.location().Named("location"),
		b.groupName().Named("resource_group_name"),
	}, more, []config.Fact{config.Break, b.tags()})
}

// location is literal: a group that is replaced must not look like a move of the cluster.
func (b *builder) location() config.Fact { return b.said(answer.Location) }

func (b *builder) groupName() config.Fact {
	if b.group == nil {
		return b.said(answer.ResourceGroup)
	}
	return attribute(b.group, "name")
}

func (b *builder) tags() config.Fact { return b.optional(answer.Tags).Named("tags") }

// add appends a resource. Its address is released, and must never change.
func (b *builder) add(t config.Type, name string, arguments ...config.Fact) *config.Resource {
	address := config.Address(string(t) + "." + name)
	r := &config.Resource{Type: t, Address: address, Block: address, Body: config.BlockOf(arguments...)}
	r.Needs = references(r.Body, nil)
	b.cfg.Resources = append(b.cfg.Resources, r)
	return r
}

func references(f config.Fact, found []config.Address) []config.Address {
	if f.Ref != nil && !slices.Contains(found, f.Ref.Resource) {
		found = append(found, f.Ref.Resource)
	}
	for i := range f.Children {
		found = references(f.Children[i], found)
	}
	return found
}

// said is an answer that the cluster cannot do without: where it is missing, it is unknown.
func (b *builder) said(name answer.Name) config.Fact {
	f := b.optional(name)
	if _, applies := b.Values[name]; applies {
		f.Presence = config.Set
	}
	return f
}

// optional is an answer that is left out when it says nothing.
func (b *builder) optional(name answer.Name) config.Fact {
	return question.Named(name).Fact(b.Values[name])
}

// attribute refers to an attribute of a resource. One that is an argument keeps its value and origin.
func attribute(r *config.Resource, name config.Path) config.Fact {
	f := config.RefTo(r.Address, string(name))
	if argument := r.Body.Get(name); argument.IsSet() {
		f.Shape, f.Literal, f.Origin = argument.Shape, argument.Literal, argument.Origin
	}
	return f
}

// from gives a fact the answers that decide it.
func from(f config.Fact, answers ...answer.Name) config.Fact {
	f.Origin = &config.Origin{Answers: answers}
	return f
}

// because gives a fact a comment for the generated file.
func because(f config.Fact, comment string) config.Fact {
	origin := *cmp.Or(f.Origin, &config.Origin{})
	origin.Comment = comment
	f.Origin = &origin
	return f
}

// onlyIf leaves a fact out unless the condition holds. It still knows which answers decided that.
func onlyIf(holds bool, f config.Fact) config.Fact {
	if holds {
		return f
	}
	return config.Fact{Name: f.Name, Origin: f.Origin}
}

func text(name, value string) config.Fact { return config.TextOf(value).Named(name) }
