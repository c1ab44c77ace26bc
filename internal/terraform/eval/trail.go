package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
)

// hop is a name that a value went by, and where it was given that name.
type hop struct {
	label string
	at    hcl.Range
	// names is the module that knows the label. It is nil where the label is no reference.
	names Names
}

// At returns the value as that of what is written at r.
func (v *Value) At(r hcl.Range) *Value {
	v = v.clone()
	v.at = r
	return v
}

// From returns the value as seen from r, to where it came by something other than a reference: a flag, say.
func (v *Value) From(label string, r hcl.Range) *Value { return v.named(label, nil, r) }

// named returns the value as read at r by a name.
func (v *Value) named(label string, names Names, r hcl.Range) *Value {
	read := v.At(r)
	read.trail = slices.Concat([]hop{{label, v.at, names}}, v.trail)
	return read
}

// item takes an item out of a collection. It has come the collection's way, and before that its own.
func (v *Value) item(i int) *Value {
	item := v.items[i]
	narrowed := func(r hcl.Range) hcl.Range {
		if within(item.at, r) || r.Filename == "" && len(item.trail) == 0 && item.at.Filename != "" {
			return item.at
		}
		return r
	}
	taken := item.clone()
	if v.kind != block && v.at.Filename != "" {
		taken.at = narrowed(v.at)
	}
	if len(v.trail) > 0 {
		taken.trail = slices.Concat(v.trail, item.trail)
		step := spellStep(v.key(i))
		for j, h := range v.trail {
			if h.names != nil {
				taken.trail[j].label += step
			}
			taken.trail[j].at = narrowed(h.at)
		}
	}
	taken.shared = taken.shared || v.shared
	if v.sensitive {
		taken.sensitive, taken.tainted = true, true
	}
	return taken
}

// Shared returns the value as one that may reach further places than its trail shows.
func (v *Value) Shared() *Value {
	v = v.clone()
	v.shared = true
	return v
}

// Literals lists where the quoted strings stand that the value is made of.
func (v *Value) Literals() []hcl.Range {
	var places []hcl.Range
	walk(v, func(part *Value) bool {
		if part.literal != nil {
			places = append(places, part.literal.SrcRange)
		}
		return true
	})
	return places
}

func within(inner, outer hcl.Range) bool {
	return inner.Filename != "" && inner.Filename == outer.Filename && inner.Start.Byte >= outer.Start.Byte && inner.End.Byte <= outer.End.Byte
}

// walk visits a value and, where visit says so, its items and inputs, each once.
func walk(v *Value, visit func(*Value) bool) {
	seen := map[*Value]bool{v: true}
	for queue := []*Value{v}; len(queue) > 0; queue = queue[1:] {
		if !visit(queue[0]) {
			continue
		}
		for _, part := range slices.Concat(queue[0].items, queue[0].inputs) {
			if !seen[part] {
				seen[part] = true
				queue = append(queue, part)
			}
		}
	}
}
