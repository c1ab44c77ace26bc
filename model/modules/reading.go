package modules

import (
	"slices"

	"akswiz/model/config"
)

// Ignored is an input that the module does not pass on, because of another.
type Ignored struct{ Input, Because config.Fact }

// reading turns the inputs of one call, or of one of its pools, into the provider's arguments.
type reading struct {
	edition
	config *config.Config
	call   *config.Resource
	inputs config.Fact
	// unread is what is left of the inputs.
	unread  config.Fact
	body    config.Fact
	ignored []Ignored
	cleared []config.Path
	// subscription is set where an input says in which the cluster is.
	subscription config.Fact
	// made holds the module's other resources that rules ask about.
	made []*config.Resource
}

func (r *reading) start(inputs config.Fact) *reading {
	return &reading{
		edition: r.edition, config: r.config, call: r.call, inputs: inputs, unread: inputs,
		body: config.Fact{Presence: config.Set, Shape: config.Block, Origin: inputs.Origin},
	}
}

// follow gives each argument its input's value. Of several inputs for one argument, the last given wins.
func (r *reading) follow(object config.Path, links []link, conversions map[config.Path]conversion) {
	var followed []config.Path
	for _, l := range links {
		if !r.declares(join(object, l.input)) {
			continue
		}
		value := r.take(l.input)
		if value.IsUnset() && slices.Contains(followed, l.argument) {
			continue
		}
		if c := conversions[l.argument]; c.read != nil {
			value.Path = l.argument
			value = c.read(r, value)
		}
		r.put(l.argument, value)
		followed = append(followed, l.argument)
	}
}

// take returns an input, and counts it as read.
func (r *reading) take(input config.Path) config.Fact {
	value := r.inputs.Get(input)
	if parent, _ := split(input); parent == "" || r.unread.Get(parent).Shape == config.Block {
		r.unread = r.unread.With(input, config.Fact{})
	}
	if value.Origin != nil && value.Origin.Input != "" && r.declares(input) {
		value.Origin = named(value.Origin, nil, input) // Inside an unknown object, Get gave it the object's name.
	}
	return value
}

// consult returns an input that decides about others. If it is unknown it stays unread, so that a
// change to it is not overlooked.
func (r *reading) consult(input config.Path) config.Fact {
	if value := r.inputs.Get(input); !value.IsKnown() {
		return value
	}
	return r.take(input)
}

// put sets an argument. Blocks that have no input of their own are made on the way.
func (r *reading) put(argument config.Path, value config.Fact) {
	parent, name := split(argument)
	if parent == "" {
		r.body = r.body.With(argument, value)
		return
	}
	block := r.body.Get(parent)
	if block.Shape != config.Block {
		if !block.IsUnset() {
			return
		}
		block = config.Fact{Shape: config.Block, Origin: r.originOf(parent)}
	}
	presence := block.Presence
	if block = block.With(config.Path(name), value); presence != config.Set && value.Presence == config.Unknown {
		block.Presence = config.Unknown
	} else if value.IsSet() {
		block.Presence = config.Set
	}
	r.put(parent, block)
}

func (r *reading) originOf(block config.Path) *config.Origin {
	if object := r.objectFor(block, r.mapping().links); object != "" && r.inputs.Origin.Input == "" {
		return r.inputs.Get(object).Origin
	}
	return r.inputs.Origin
}

// fill sets an argument that is unset to what the module, or Azure behind it, supplies.
func (r *reading) fill(argument config.Path, value config.Fact) {
	if current := r.body.Get(argument); current.IsUnset() {
		value.Defaulted, value.Origin = true, current.Origin
		r.put(argument, value)
	}
}

// onlyIf keeps arguments only where the condition is true. Where it is unknown, so are they.
func (r *reading) onlyIf(condition config.Fact, arguments ...config.Path) {
	if condition.IsTrue() {
		return
	}
	presence := config.Unknown
	if condition.IsFalse() {
		presence = config.Unset
	}
	for _, argument := range arguments {
		if value := r.body.Get(argument); !value.IsUnset() {
			r.put(argument, erased(value, presence))
		}
	}
}

func (r *reading) unset(arguments ...config.Path) { r.onlyIf(config.BoolOf(false), arguments...) }

// clearIf unsets a block that the call turns off in so many words.
func (r *reading) clearIf(off config.Fact, block config.Path) {
	if r.onlyIf(not(off), block); off.IsTrue() {
		r.cleared = append(r.cleared, block)
	}
}

// switchedBy is onlyIf for a block that exists whenever its switch is on, even with nothing in it.
func (r *reading) switchedBy(condition config.Fact, block config.Path) {
	value := r.body.Get(block)
	value.Presence, value.Shape = config.Set, config.Block
	r.put(block, value)
	r.onlyIf(condition, block)
}

// warnIgnored records the arguments' inputs that the caller gave, where the cause makes the module ignore them.
func (r *reading) warnIgnored(cause config.Fact, arguments ...config.Path) {
	for _, argument := range arguments {
		if value := r.body.Get(argument); value.IsSet() && !value.Defaulted && !value.Is("false") && !isEmpty(value) {
			r.ignored = append(r.ignored, Ignored{Input: value, Because: cause})
		}
	}
}

// inside is the address of one of the module's own resources.
func (r *reading) inside(resource config.Address) config.Address {
	return r.call.Address + "." + resource
}

// erased returns a fact without its value, but with its origin and those of all that it holds.
func erased(f config.Fact, presence config.Presence) config.Fact {
	if f.IsUnset() {
		return f
	}
	gone := config.Fact{Name: f.Name, Presence: presence, Sensitive: f.Sensitive, Origin: f.Origin}
	if f.Shape == config.Block {
		gone.Shape, gone.Children = f.Shape, withChildren(f, func(c config.Fact) config.Fact { return erased(c, presence) }).Children
	}
	return gone
}

// pruned returns what the caller gave of an object.
func pruned(f config.Fact) config.Fact {
	if f.Defaulted {
		return config.Fact{}
	}
	if f.Shape != config.Block {
		return f
	}
	f = withChildren(f, pruned)
	if f.Children = slices.DeleteFunc(f.Children, config.Fact.IsUnset); len(f.Children) == 0 {
		f.Presence = config.Unset
	}
	return f
}

func isEmpty(f config.Fact) bool { return f.Shape == config.List && len(f.Children) == 0 }
