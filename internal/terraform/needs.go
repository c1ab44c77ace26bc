package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"akswiz/internal/terraform/eval"
	"akswiz/model/config"
)

// Terraform orders blocks by what they mention, whichever branch of a condition is taken. So the order
// is read from the syntax, apart from evaluation.

// needsOf lists the blocks that Terraform makes before it evaluates a declaration.
func (s *site) needsOf(d *declaration) []config.Address {
	if needs, done := s.needs[d]; done {
		return needs
	}
	s.needs[d] = nil // A cycle ends here. Evaluation reports it.
	var needs []config.Address
	switch {
	case d.keyword != "variable":
		needs = slices.Concat(s.mentioned(d.body), s.awaited(d))
	case s.parent != nil && s.call.body.Attributes[d.labels[0]] != nil:
		needs = s.parent.mentioned(s.call.body.Attributes[d.labels[0]])
	}
	slices.Sort(needs)
	s.needs[d] = slices.Clip(slices.Compact(needs))
	return s.needs[d]
}

// awaited lists what a declaration waits for through Terraform's own arguments, and those of the calls above it.
func (s *site) awaited(d *declaration) []config.Address {
	needs := s.dependsOn(d)
	for _, name := range []string{"count", "for_each", "replace_triggered_by"} {
		if a := d.meta[name]; a != nil {
			needs = append(needs, s.mentioned(a)...)
		}
	}
	if s.parent != nil {
		needs = append(needs, s.parent.awaited(s.call)...)
	}
	return needs
}

// dependsOn lists the blocks in depends_on. A module stands for all that is in it too.
func (s *site) dependsOn(d *declaration) []config.Address {
	var blocks []config.Address
	a := d.meta["depends_on"]
	if a == nil {
		return nil
	}
	visitReferences(a, func(t hcl.Traversal) { blocks = append(blocks, s.behind(t[:stepsOf(t)])...) })
	return blocks
}

func stepsOf(t hcl.Traversal) int {
	_, steps := named(t)
	return steps
}

func (s *site) mentioned(node hclsyntax.Node) []config.Address {
	var blocks []config.Address
	visitReferences(node, func(t hcl.Traversal) { blocks = append(blocks, s.behind(t)...) })
	return blocks
}

// behind lists the blocks that a reference leads to.
func (s *site) behind(t hcl.Traversal) []config.Address {
	name, steps := named(t)
	d := s.declared[name]
	switch {
	case d == nil || d.keyword == "output":
		return nil
	case d.keyword == "variable" || d.keyword == "locals":
		return s.needsOf(d)
	}
	child := s.children[d]
	if child == nil {
		return []config.Address{s.prefix + config.Address(name)}
	}
	if output := child.outputIn(t[steps:]); output != nil {
		return child.needsOf(output)
	}
	blocks := []config.Address{s.prefix + config.Address(name)}
	child.each(func(below *site) {
		for _, d := range below.order {
			if d.isBlock() {
				blocks = append(blocks, below.prefix+config.Address(d.name))
			}
		}
	})
	return blocks
}

// outputIn returns the one output that the rest of a reference to a module names, if it names one.
func (s *site) outputIn(rest hcl.Traversal) *declaration {
	if s.call.meta["count"] != nil || s.call.meta["for_each"] != nil {
		rest = rest[min(1, len(rest)):]
	}
	if len(rest) == 0 {
		return nil
	}
	return s.declared["output"+eval.Spell(rest[:1])]
}

// checkLocals reports locals that lead back to themselves, even if nothing reads them.
func (r *reader) checkLocals(m *module) {
	done := map[*declaration]bool{}
	var path []*declaration
	var visit func(d *declaration)
	visit = func(d *declaration) {
		if d == nil || d.keyword != "locals" {
			return
		}
		if finished, started := done[d]; finished {
			return
		} else if started {
			r.stopAtCycle(path[slices.Index(path, d):])
		}
		done[d], path = false, append(path, d)
		for _, t := range d.body.Attributes["value"].Expr.Variables() {
			name, _ := named(t)
			visit(m.declared[name])
		}
		done[d], path = true, path[:len(path)-1]
	}
	for _, d := range m.order {
		visit(d)
	}
}

func (r *reader) stopAtCycle(cycle []*declaration) {
	const shown = 10
	var names []string
	for _, d := range cycle[:min(len(cycle), shown)] {
		names = append(names, d.name)
	}
	if len(cycle) > shown {
		names = append(names, "…")
	}
	r.Stop(cycle[0].header, cycle[0].name+" depends on itself", "The cycle is "+strings.Join(append(names, cycle[0].name), " → ")+".")
}
