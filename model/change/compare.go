package change

import (
	"slices"

	"akswiz/model/config"
)

// likeness is how a new value stands to an old one. Of several parts, the one that comes last here decides.
type likeness uint8

const (
	equal likeness = iota
	// unclear: it cannot be told offline.
	unclear
	// pending: Terraform itself will not know the new value while it plans, and so plans a change.
	pending
	different
)

// difference is a likeness, and for one that the values do not show, its cause.
type difference struct {
	likeness likeness
	cause    string
}

var (
	alike   = difference{}
	unlike  = difference{likeness: different}
	unknown = difference{unclear, "The expression or what it reads has changed, and its value is not known here."}
)

func (d difference) or(other difference) difference {
	if other.likeness > d.likeness {
		return other
	}
	return d
}

// compare holds a fact of the old configuration against one of the new.
func (r *revision) compare(from, to config.Fact) difference {
	from, to = resolve(r.old, from), resolve(r.next, to)
	switch {
	case isOpaque(from) || isOpaque(to):
		return r.compareOpaque(from, to)
	case from.IsUnset() || to.IsUnset():
		return differIf(!isEmpty(from) || !isEmpty(to))
	case from.Shape == config.List && to.Shape == config.List:
		d := differIf(len(from.Children) != len(to.Children))
		for i := range min(len(from.Children), len(to.Children)) {
			d = d.or(r.compare(inherit(from.Children[i], from), inherit(to.Children[i], to)))
		}
		return d
	case hasFields(from) && hasFields(to):
		return r.compareFields(from, to)
	}
	return differIf(from.Literal != to.Literal || len(from.Children) > 0 || len(to.Children) > 0)
}

// compareFields compares two blocks or maps, but for the fields to skip.
func (r *revision) compareFields(from, to config.Fact, skip ...string) difference {
	if isOpaque(from) || isOpaque(to) {
		return r.compareOpaque(from, to)
	}
	d := alike
	for _, name := range names(from, to) {
		old, next := field(from, name), field(to, name)
		switch {
		case slices.Contains(skip, name):
		case from.Shape == config.Object && to.Shape == config.Object && (old.IsSet() && next.IsUnset() || old.IsUnset() && next.IsSet()):
			// A map tells a key that is empty from one that is missing.
			return unlike
		default:
			d = d.or(r.compare(old, next))
		}
	}
	return d
}

// compareSets compares two lists in which order and repeats mean nothing.
func (r *revision) compareSets(from, to config.Fact) difference {
	if from.Shape != config.List || to.Shape != config.List {
		return r.compare(from, to)
	}
	old, next := from.Items(), to.Items()
	gone := slices.DeleteFunc(slices.Clone(old), func(a config.Fact) bool {
		return slices.ContainsFunc(next, func(b config.Fact) bool { return r.compare(a, b) == alike })
	})
	added := slices.DeleteFunc(slices.Clone(next), func(b config.Fact) bool {
		return slices.ContainsFunc(old, func(a config.Fact) bool { return r.compare(a, b) == alike })
	})
	switch {
	case len(gone) == 1 && len(added) == 1:
		return r.compare(gone[0], added[0])
	case len(old) > 0 && len(next) > 0 && !config.ListOf(append(gone, added...)...).IsKnown():
		return unknown
	}
	return differIf(len(gone)+len(added) > 0)
}

// compareOpaque compares two facts of which at least one has no known value.
func (r *revision) compareOpaque(from, to config.Fact) difference {
	if to.Ref != nil && isOpaque(to) {
		if d, decided := r.compareReference(from, to); decided {
			return d
		}
	}
	if old, known := idOf(r.old, from); known {
		if next, known := idOf(r.next, to); known {
			return differIf(!sameID(old, next))
		}
	}
	if isID(from) && isEmpty(to) || isEmpty(from) && isID(to) {
		return unlike
	}
	old, next := expressionOf(from), expressionOf(to)
	if old == nil || next == nil || !isOpaque(from) || !isOpaque(to) || old.Digest() != next.Digest() {
		return unknown
	}
	d := alike
	for _, block := range next.Reads() {
		d = d.or(r.compareBlock(block))
	}
	return d
}

func isOpaque(f config.Fact) bool {
	return f.Presence == config.Unknown || f.IsSet() && f.Shape == config.Opaque
}

func hasFields(f config.Fact) bool { return f.Shape == config.Block || f.Shape == config.Object }

// isEmpty reports a value that the provider cannot tell from an omitted one.
func isEmpty(f config.Fact) bool {
	switch {
	case !f.IsSet():
		return f.IsUnset()
	case f.Shape == config.List || f.Shape == config.Object:
		return !slices.ContainsFunc(f.Children, func(child config.Fact) bool { return !child.IsUnset() })
	}
	return f.Is("", "false") || f.Shape == config.Number && f.Is("0")
}

// names lists the fields of either of two blocks, each once.
func names(from, to config.Fact) []string {
	all := make([]string, 0, len(from.Children)+4)
	for _, children := range [][]config.Fact{from.Children, to.Children} {
		for i := range children {
			if !slices.Contains(all, children[i].Name) {
				all = append(all, children[i].Name)
			}
		}
	}
	return all
}

// field returns a field by its name, which may hold dots. Repeated blocks come as a list.
func field(f config.Fact, name string) config.Fact {
	var found config.Fact
	count := 0
	for i := range f.Children {
		if f.Children[i].Name == name {
			found = inherit(f.Children[i], f)
			count++
		}
	}
	if count > 1 {
		return config.ListOf(f.All(name)...)
	}
	return found
}

// inherit gives a part without an origin that of the whole, whose digest then stands for it.
func inherit(part, whole config.Fact) config.Fact {
	if part.Origin == nil {
		part.Origin = whole.Origin
	}
	return part
}

func expressionOf(f config.Fact) config.Expression {
	if f.Origin == nil {
		return nil
	}
	return f.Origin.Expression
}

func differIf(differs bool) difference {
	if differs {
		return unlike
	}
	return alike
}
