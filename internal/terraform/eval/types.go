package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var primitives = map[string]cty.Type{"string": cty.String, "number": cty.Number, "bool": cty.Bool}

// TakesText reports that a variable of this type, which may be nil, takes --var and TF_VAR_ values as
// they are and not as expressions.
func TakesText(constraint hclsyntax.Expression) bool {
	if constraint == nil {
		return true
	}
	_, primitive := primitives[hcl.ExprAsKeyword(constraint)]
	return primitive
}

// Conform converts a value to a variable's type, and fills in the defaults of optional(). It follows
// the constraint's syntax, since typeexpr forgets on which line a default stands.
func (s *Scope) Conform(v *Value, constraint hclsyntax.Expression) *Value {
	if v.kind == null {
		return v
	}
	if wrapped, ok := constraint.(*hclsyntax.ParenthesesExpr); ok {
		return s.Conform(v, wrapped.Expression)
	}
	if t, primitive := primitives[hcl.ExprAsKeyword(constraint)]; primitive {
		return s.convert(v, t)
	}
	c, composite := constraint.(*hclsyntax.FunctionCallExpr)
	if !composite || len(c.Args) != 1 {
		return v
	}
	var conformed *Value
	fields, hasFields := c.Args[0].(*hclsyntax.ObjectConsExpr)
	slots, hasSlots := c.Args[0].(*hclsyntax.TupleConsExpr)
	each := func(constraint func(i int) hclsyntax.Expression) []*Value {
		items := make([]*Value, len(v.items))
		for i, item := range v.items {
			items[i] = s.Conform(item, constraint(i))
		}
		s.spend(len(items))
		return items
	}
	alike := func(int) hclsyntax.Expression { return c.Args[0] }
	switch {
	case c.Name == "list" && v.isSequence():
		conformed = collection(list, nil, each(alike))
	case c.Name == "set" && v.isSequence():
		conformed = s.setOf(each(alike))
	case c.Name == "map" && v.isKeyed():
		conformed = collection(mapping, v.keys, each(alike))
	case c.Name == "tuple" && hasSlots && v.isSequence() && len(slots.Exprs) == len(v.items):
		conformed = Tuple(each(func(i int) hclsyntax.Expression { return slots.Exprs[i] })...)
	case c.Name == "object" && hasFields && (v.isKeyed() || v.isInstance()):
		conformed = s.conformFields(v, fields)
	default:
		// Read as an expression, the constraint is unknown too, and differs when it or a default does.
		conformed = Unknown("conform", v, s.eval(constraint)).assured(min(v.certainty(), notNull))
		if v.kind == unknown {
			conformed.ref, conformed.owner = v.ref, v.owner
		}
	}
	conformed.at, conformed.trail = v.at, v.trail
	s.allow(conformed.size)
	return conformed.decidedBy(v)
}

func (s *Scope) conformFields(v *Value, constraints *hclsyntax.ObjectConsExpr) *Value {
	s.spend(len(constraints.Items))
	bare := v.clone()
	bare.trail = nil
	fields := make(map[string]*Value, len(constraints.Items))
	for _, item := range constraints.Items {
		name, constraint := hcl.ExprAsKeyword(item.KeyExpr), item.ValueExpr
		field, result := s.attempt(func() *Value { return s.index(bare, Text(name)) })
		if optional, ok := constraint.(*hclsyntax.FunctionCallExpr); ok && optional.Name == "optional" && len(optional.Args) > 0 {
			constraint = optional.Args[0]
			if result == fails {
				field = nullValue()
			}
			if len(optional.Args) > 1 {
				field = field.Or(func() *Value { return s.eval(optional.Args[1]).From("the default of "+name, v.at) })
			}
		}
		fields[name] = s.Conform(field, constraint)
	}
	return Object(fields)
}

// Or replaces null by a default.
func (v *Value) Or(fallback func() *Value) *Value {
	switch {
	case v.kind == null:
		return fallback()
	case v.certainty() == maybeNull:
		other := fallback()
		if other.kind == null {
			return v
		}
		either := Unknown("or", v, other).assured(min(other.certainty(), notNull))
		either.at, either.trail = v.at, v.trail
		return either
	}
	return v
}

// convert converts to a string, a number or a bool.
func (s *Scope) convert(v *Value, t cty.Type) *Value {
	if v.kind <= null || v.scalar.Type() == t {
		return v
	}
	c, ok := v.as(t)
	if !ok {
		return s.fail("convert", v)
	}
	converted := scalarOf(c).madeOf(v)
	converted.at, converted.trail = v.at, v.trail
	return converted
}
