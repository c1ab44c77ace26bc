package cluster

import (
	"slices"
	"strings"

	"akswiz/model/config"
)

// Target returns the resource or data source whose ID a fact is, or nil. An association has the ID
// of its subnet, and some refer to it instead so that Terraform waits for it.
func (c *Cluster) Target(id config.Fact) *config.Resource {
	if id.Ref == nil || id.Ref.Attribute != "id" || id.Ref.Suffix != "" {
		return nil
	}
	r := c.Config.At(id.Ref.Resource)
	if r != nil && isSubnetAssociation(r) {
		return c.referent(r.Body.Get("subnet_id"), config.Subnet)
	}
	if r == nil || !strings.HasPrefix(string(r.Type), "azurerm_") {
		return nil
	}
	return r
}

func isSubnetAssociation(r *config.Resource) bool {
	return strings.HasPrefix(string(r.Type), "azurerm_subnet_") && strings.HasSuffix(string(r.Type), "_association")
}

// referent returns the resource of that type of which a fact is any attribute, or nil.
func (c *Cluster) referent(f config.Fact, t config.Type) *config.Resource {
	if f.Ref == nil {
		return nil
	}
	if r := c.Config.At(f.Ref.Resource); r != nil && r.Type == t {
		return r
	}
	return nil
}

// typeOf returns the type of the resource whose ID a fact is, or "" where that is not known.
func (c *Cluster) typeOf(id config.Fact) config.Type {
	if r := c.Target(id); r != nil {
		return r.Type
	}
	parsed, _ := ParseID(id.Literal)
	return parsed.Type
}

// nameOf returns the name of the resource whose ID a fact is.
func (c *Cluster) nameOf(id config.Fact) config.Fact {
	if r := c.Target(id); r != nil {
		return r.Body.Get("name")
	}
	if parsed, ok := ParseID(id.Literal); ok {
		return part(id, parsed.Name)
	}
	return unknown(id)
}

// distinct reports that two IDs are certainly those of different resources.
func (c *Cluster) distinct(a, b config.Fact) bool {
	if x, y := c.Target(a), c.Target(b); made(x) && made(y) {
		return x != y
	}
	if x, y := c.typeOf(a), c.typeOf(b); x != "" && y != "" && x != y {
		return true
	}
	return differ(a, b) || differ(c.nameOf(a), c.nameOf(b))
}

// handedOn reports that r is passed to something whose doings cannot be read: a module that was
// not followed, or an azapi resource.
func (c *Cluster) handedOn(r *config.Resource) bool {
	return slices.ContainsFunc(c.Config.Resources, func(other *config.Resource) bool {
		opaque := other.Call != nil && !other.Call.Followed || other.Kind == config.Managed && strings.HasPrefix(string(other.Type), "azapi_")
		return opaque && other.Address != c.Address && other != c.Patch() && slices.Contains(other.Needs, r.Block)
	})
}

// made reports that this configuration creates r, and so says all there is to say about it.
func made(r *config.Resource) bool { return r != nil && r.Kind == config.Managed }

// same reports that two names or IDs are certainly equal. Azure ignores their case.
func same(a, b config.Fact) bool {
	if a.Ref != nil && b.Ref != nil && *a.Ref == *b.Ref {
		return true
	}
	x, xKnown := a.Text()
	y, yKnown := b.Text()
	return xKnown && yKnown && strings.EqualFold(x, y)
}

// differ reports that two names or IDs are certainly not equal.
func differ(a, b config.Fact) bool {
	x, xKnown := a.Text()
	y, yKnown := b.Text()
	return xKnown && yKnown && !strings.EqualFold(x, y)
}

// part is a piece of a fact's text, with the fact's origin.
func part(f config.Fact, text string) config.Fact {
	f.Presence, f.Shape, f.Literal, f.Ref = config.Set, config.Text, text, nil
	return f
}

// unknown is something that follows from a fact and cannot be told.
func unknown(f config.Fact) config.Fact {
	return config.Fact{Path: f.Path, Presence: config.Unknown, Origin: f.Origin}
}
