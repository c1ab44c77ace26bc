package terraform

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"akswiz/internal/terraform/eval"
	"akswiz/model/config"
)

// refactor records a moved, import or removed block.
func (f *frame) refactor(cfg *config.Config, d *declaration) {
	from, to := traversals(d.body.Attributes["from"]), traversals(d.body.Attributes["to"])
	switch {
	case d.keyword == "moved" && len(from) == 1 && len(to) == 1:
		cfg.Moves = append(cfg.Moves, config.Move{From: f.address + addressOf(from[0]), To: f.address + addressOf(to[0]), Range: d.header})
	case d.keyword == "import" && len(to) == 1:
		cfg.Imports = append(cfg.Imports, f.address+addressOf(to[0]))
	case d.keyword == "removed" && len(from) == 1 && constant(d.meta["destroy"]) == "false":
		cfg.Forgotten = append(cfg.Forgotten, f.address+addressOf(from[0]))
	}
}

func (f *frame) lifecycle(d *declaration, i *instance) config.Lifecycle {
	var l config.Lifecycle
	if a := d.meta["prevent_destroy"]; a != nil {
		l.PreventDestroy = i.scope.Argument(a).IsTrue()
	}
	l.IgnoreAll = constant(d.meta["ignore_changes"]) == "all"
	for _, t := range traversals(d.meta["ignore_changes"]) {
		if !l.IgnoreAll {
			l.IgnoreChanges = append(l.IgnoreChanges, pathOf(t))
		}
	}
	for _, expr := range itemsOf(d.meta["replace_triggered_by"]) {
		l.ReplaceTriggeredBy = append(l.ReplaceTriggeredBy, f.triggers(i.scope, expr)...)
	}
	return l
}

// triggers resolves an item of replace_triggered_by. A whole block stands for each of its instances.
func (f *frame) triggers(scope *eval.Scope, expr hclsyntax.Expression) []config.Ref {
	fact := f.r.Fact(scope.Argument(&hclsyntax.Attribute{Expr: expr, SrcRange: expr.Range()}))
	references := expr.Variables()
	if len(references) == 0 {
		return nil
	}
	name, _ := named(references[0])
	block := f.address + config.Address(name)
	if fact.Ref != nil && strings.HasPrefix(string(fact.Ref.Resource), string(block)) {
		return []config.Ref{*fact.Ref}
	}
	var refs []config.Ref
	if d := f.declared[name]; d != nil && d.isBlock() {
		for _, i := range f.expand(d).instances {
			refs = append(refs, config.Ref{Resource: i.Address})
		}
	}
	return refs
}

// itemsOf returns the items of an argument, which may be nil, or the expression alone if it is no list.
func itemsOf(a *hclsyntax.Attribute) []hclsyntax.Expression {
	if a == nil {
		return nil
	}
	if list, ok := a.Expr.(*hclsyntax.TupleConsExpr); ok {
		return list.Exprs
	}
	return []hclsyntax.Expression{a.Expr}
}

// traversals returns the references that an argument lists, also those in quotes as of old.
func traversals(a *hclsyntax.Attribute) []hcl.Traversal {
	var all []hcl.Traversal
	for _, item := range itemsOf(a) {
		t, problems := hcl.AbsTraversalForExpr(item)
		if problems.HasErrors() {
			t, problems = hclsyntax.ParseTraversalAbs([]byte(constantOf(item)), "", hcl.InitialPos)
		}
		if !problems.HasErrors() {
			all = append(all, t)
		}
	}
	return all
}

// pathOf spells a reference with map keys as steps, and without list indexes.
func pathOf(t hcl.Traversal) config.Path {
	var steps []string
	for _, step := range t {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			steps = append(steps, step.Name)
		case hcl.TraverseAttr:
			steps = append(steps, step.Name)
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				steps = append(steps, step.Key.AsString())
			}
		}
	}
	return config.Path(strings.Join(steps, "."))
}

// addressOf spells a reference as Terraform spells an address, with every key in brackets.
func addressOf(t hcl.Traversal) config.Address {
	var address strings.Builder
	for i, step := range t {
		if index, ok := step.(hcl.TraverseIndex); ok && index.Key.Type() == cty.String {
			address.WriteString("[" + strconv.Quote(index.Key.AsString()) + "]")
		} else {
			address.WriteString(eval.Spell(t[i : i+1]))
		}
	}
	return config.Address(address.String())
}
