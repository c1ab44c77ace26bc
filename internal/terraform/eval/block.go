package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Block evaluates the arguments and nested blocks of a body, dynamic ones expanded. The basis is
// whatever else decides what the block makes.
func (s *Scope) Block(body *hclsyntax.Body, header hcl.Range, basis ...*Value) *Value {
	defer s.descend()()
	type field struct {
		name  string
		value *Value
	}
	var fields []field
	for _, a := range InOrder(body.Attributes) {
		fields = append(fields, field{a.Name, s.Argument(a)})
	}
	for _, b := range body.Blocks {
		if b.Type != "dynamic" || len(b.Labels) != 1 {
			fields = append(fields, field{b.Type, s.Block(b.Body, b.DefRange())})
			continue
		}
		for _, expanded := range s.dynamic(b) {
			fields = append(fields, field{b.Labels[0], expanded})
		}
	}
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(a.name, b.name) })
	keys, items := make([]string, len(fields)), make([]*Value, len(fields))
	for i, f := range fields {
		keys[i], items[i] = f.name, f.value
	}
	v := collection(block, keys, items)
	v.at, v.inputs = header, basis
	return v
}

// InOrder returns arguments as the file has them.
func InOrder(attributes hclsyntax.Attributes) []*hclsyntax.Attribute {
	ordered := make([]*hclsyntax.Attribute, 0, len(attributes))
	for _, a := range attributes {
		ordered = append(ordered, a)
	}
	slices.SortFunc(ordered, func(a, b *hclsyntax.Attribute) int {
		return cmp.Or(cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte), cmp.Compare(a.Name, b.Name))
	})
	return ordered
}

// dynamic expands a dynamic block. One unknown value stands for an unknown number of blocks.
func (s *Scope) dynamic(b *hclsyntax.Block) []*Value {
	forEach := b.Body.Attributes["for_each"]
	content := slices.IndexFunc(b.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "content" })
	if forEach == nil || content < 0 {
		return []*Value{volatile().At(b.DefRange())}
	}
	name := b.Labels[0]
	if iterator := b.Body.Attributes["iterator"]; iterator != nil {
		name = hcl.ExprAsKeyword(iterator.Expr)
	}
	expand := func(el element) *Value {
		return s.with(name, el.pair()).Block(b.Body.Blocks[content].Body, b.DefRange())
	}
	over := s.Argument(forEach)
	elements, open := s.elements(over)
	if open {
		return []*Value{Unknown("dynamic", over, expand(anyElement(name, over))).At(b.DefRange())}
	}
	blocks := make([]*Value, len(elements))
	for i, el := range elements {
		blocks[i] = expand(el)
	}
	return blocks
}

// Instance is one of what count or for_each makes.
type Instance struct {
	// Key ends its address: `[0]`, `["nodes"]` or nothing.
	Key   string
	Scope *Scope
}

// Expansion is all that one block makes.
type Expansion struct {
	Instances []Instance
	// Open is the count or for_each if that is unknown. One instance then stands for any number.
	Open *Value

	counted, keyed bool
	keys           []string
}

// Expand evaluates count or for_each, either of which may be nil.
func (s *Scope) Expand(count, forEach *hclsyntax.Attribute) Expansion {
	switch {
	case count != nil:
		return s.count(count)
	case forEach != nil:
		return s.forEach(forEach)
	}
	return Expansion{Instances: []Instance{{Scope: s}}}
}

func (s *Scope) count(a *hclsyntax.Attribute) Expansion {
	at := func(index *Value) *Scope { return s.with("count", Object(map[string]*Value{"index": index})) }
	x := Expansion{counted: true}
	count := s.Argument(a)
	if n, known := count.as(cty.Number); known && n.GreaterThan(cty.NumberIntVal(maxInstances)).True() {
		s.tooMany(a)
	}
	n, known := count.asInt()
	if !known || n < 0 {
		x.Open, x.Instances = count, []Instance{{Scope: at(anyElement("count", count).key)}}
		return x
	}
	s.spend(n)
	for i := range n {
		x.Instances = append(x.Instances, Instance{"[" + strconv.Itoa(i) + "]", at(numberOf(i))})
	}
	return x
}

func (s *Scope) forEach(a *hclsyntax.Attribute) Expansion {
	x := Expansion{keyed: true}
	over := s.Argument(a)
	if over.kind == tuple || over.kind == list {
		// Terraform takes only a set here, so this is one whose type was lost on the way.
		over = s.setOf(s.items(over)).decidedBy(over)
	}
	if len(over.items) > maxInstances {
		s.tooMany(a)
	}
	elements, open := s.elements(over)
	if open || slices.ContainsFunc(elements, func(el element) bool { return el.key.kind != scalar || el.key.sensitive }) {
		x.Open, x.Instances = over, []Instance{{Scope: s.with("each", anyElement("each", over).pair())}}
		return x
	}
	for _, el := range elements {
		key, _ := el.key.AsText()
		x.keys = append(x.keys, key)
		x.Instances = append(x.Instances, Instance{"[" + strconv.Quote(key) + "]", s.with("each", el.pair())})
	}
	return x
}

func (s *Scope) tooMany(a *hclsyntax.Attribute) {
	s.Stop(a.SrcRange, "The block has too many instances", fmt.Sprintf("The limit is %d for one count or for_each.", maxInstances))
}

// Gather is what a reference to the block gives, from a value for each instance.
func (x Expansion) Gather(values []*Value) *Value {
	switch {
	case x.Open != nil:
		v := Unknown("instances", x.Open, values[0]).assured(notNull)
		if x.counted {
			v.first = values[0]
		}
		return v
	case x.counted:
		return Tuple(values...)
	case x.keyed:
		fields := make(map[string]*Value, len(values))
		for i, key := range x.keys {
			fields[key] = values[i]
		}
		return Object(fields)
	}
	return values[0]
}
