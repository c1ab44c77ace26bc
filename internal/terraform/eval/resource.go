package eval

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"akswiz/model/config"
)

// Resource is an instance of a resource or a data source, or of a module that was not followed.
type Resource struct {
	Address, Block config.Address
	Kind           config.Kind
	// Body returns its arguments.
	Body func() *Value
}

// Value is the resource as a whole: unknown, but with attributes that refer to it.
func (r *Resource) Value() *Value {
	v := Unknown("resource " + string(r.Address)).assured(notNull)
	v.ref, v.owner = &config.Ref{Resource: r.Address}, r
	return v
}

// isInstance reports that an unknown value is one resource or one nested block, and so no list.
func (v *Value) isInstance() bool {
	return v.written != nil || v.owner != nil && v.ref.Attribute == "" && v.assurance == notNull
}

// identifiers are the attributes that name a resource, and that a provider always fills in.
var identifiers = []string{"id", "principal_id", "client_id", "object_id", "tenant_id", "subscription_id"}

// descriptors are the other attributes that a provider always fills in.
var descriptors = []string{"name", "location", "resource_group_name", "ip_address", "ip_prefix", "result", "hex"}

// attribute indexes an unknown value, which may be a resource or a part of one.
func (s *Scope) attribute(v, key *Value) *Value {
	name, _ := key.AsText()
	if v.first != nil && name == "0" {
		s.outcome = max(s.outcome, mayFail)
		return v.first
	}
	if v.owner == nil {
		return s.unknown("index", v, key)
	}
	part := Unknown("index", v, key)
	part.owner, part.at, part.trail = v.owner, v.at, v.trail
	part.ref = &config.Ref{Resource: v.ref.Resource, Attribute: strings.TrimPrefix(v.ref.Attribute+spellStep(key), ".")}
	if v.owner.Kind == config.ModuleCall || !v.isInstance() {
		s.outcome = max(s.outcome, mayFail)
	}
	if v.owner.Kind == config.ModuleCall {
		return part
	}
	if slices.Contains(identifiers, name) || slices.Contains(descriptors, name) {
		part.assurance = someText
	}
	written := v.written
	if v.ref.Attribute == "" {
		written, _ = s.attempt(v.owner.Body)
	}
	if written == nil {
		return part
	}
	i, found := slices.BinarySearch(written.keys, name)
	if !found || i+1 < len(written.keys) && written.keys[i+1] == name {
		return part
	}
	return s.echo(written.item(i), part, v)
}

// echo is an attribute that the configuration gives as an argument, and the provider hands back.
func (s *Scope) echo(argument, attribute, of *Value) *Value {
	switch {
	case argument.kind == null:
		return attribute
	case argument.kind == block:
		only, _ := s.attempt(func() *Value { return s.attribute(attribute, numberOf(0)) })
		only.assurance, only.written = notNull, argument
		return collection(list, nil, []*Value{only})
	case argument.kind == unknown && !argument.isIdentifier():
		attribute.assurance = max(attribute.assurance, argument.assurance)
		attribute.op, attribute.inputs = echoOp, []*Value{argument}
		return attribute.decidedBy(argument)
	case argument.isSequence() && len(argument.items) > 1 && (argument.partial || !slices.IsSortedFunc(argument.items, order)):
		// Only the provider's schema tells whether it is a set, which comes back in another order.
		return attribute.assured(notNull).decidedBy(argument)
	}
	v := argument
	if text, known := v.AsText(); known && attribute.ref.Attribute == "location" {
		v = Text(strings.ToLower(strings.ReplaceAll(text, " ", ""))).madeOf(argument).At(argument.at)
		v.trail = argument.trail
	}
	v = v.Shared().named(attribute.ref.String(), nil, of.at)
	if !v.isIdentifier() {
		v.ref, v.owner = attribute.ref, attribute.owner
	}
	return v
}

// echoOp marks an attribute that repeats an unknown argument, and so reads nothing else of its resource.
const echoOp = "argument"

// isIdentifier reports that the value is a resource's ID. That stays its reference wherever it is passed.
func (v *Value) isIdentifier() bool {
	return v.kind == unknown && v.ref != nil && slices.Contains(identifiers, v.ref.Attribute[strings.LastIndex(v.ref.Attribute, ".")+1:])
}

// order compares as Terraform orders a set of strings or numbers.
func order(a, b *Value) int {
	if a.scalar.Type() == cty.Number && b.scalar.Type() == cty.Number {
		return a.scalar.AsBigFloat().Cmp(b.scalar.AsBigFloat())
	}
	x, _ := a.AsText()
	y, _ := b.AsText()
	return strings.Compare(x, y)
}
