package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Names is what the expressions of one module can refer to.
type Names interface {
	// Resolve returns what the first steps of a reference name, and how many those are.
	Resolve(reference hcl.Traversal) (v *Value, steps int)
	// Uses counts the references that overlap a name such as "var.network.plugin".
	Uses(name string) int
}

// Scope is where an expression stands: in a module, under the names that for, for_each and dynamic bind.
type Scope struct {
	*Evaluator
	names Names

	outer *Scope
	name  string
	value *Value
}

// Scope returns the outermost scope of a module. Without names, every reference is unknown.
func (e *Evaluator) Scope(names Names) *Scope { return &Scope{Evaluator: e, names: names} }

func (s *Scope) with(name string, v *Value) *Scope {
	return &Scope{Evaluator: s.Evaluator, names: s.names, outer: s, name: name, value: v}
}

func (s *Scope) bound(name string) *Value {
	for ; s.outer != nil; s = s.outer {
		if s.name == name {
			return s.value
		}
	}
	return nil
}

// Argument evaluates `name = expression`.
func (s *Scope) Argument(a *hclsyntax.Attribute) *Value { return s.eval(a.Expr).At(a.SrcRange) }

func (s *Scope) reference(t hcl.Traversal) *Value {
	v, steps := s.bound(t.RootName()), 1
	if v == nil && s.names == nil {
		return s.unknown(Spell(t))
	}
	if v == nil {
		// What fails in a local or another block is not for a try() here to catch.
		v, _ = s.attempt(func() *Value {
			v, steps = s.names.Resolve(t)
			return v
		})
	}
	s.spend(len(v.trail))
	return s.traverse(v.named(Spell(t[:steps]), s.names, t.SourceRange()), t[steps:])
}

func (s *Scope) traverse(v *Value, t hcl.Traversal) *Value {
	for _, step := range t {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = s.index(v, Text(step.Name))
		case hcl.TraverseIndex:
			v = s.index(v, s.fromCty(step.Key))
		}
	}
	return v
}

// Spell writes a reference in one way, however it was written: var.a["b"].0 is var.a.b[0].
func Spell(t hcl.Traversal) string {
	var spelled string
	for _, step := range t {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			spelled = step.Name
		case hcl.TraverseAttr:
			spelled += "." + step.Name
		case hcl.TraverseIndex:
			if !step.Key.IsNull() {
				spelled += spellStep(scalarOf(step.Key))
			}
		}
	}
	return spelled
}
