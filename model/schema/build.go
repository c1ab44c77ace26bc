package schema

import (
	"strings"

	"akswiz/model/config"
)

// arguments are some neighbours in a block, of which the tables say the same.
type arguments []*Argument

// plain names arguments, with spaces between.
func plain(names string) arguments {
	var list arguments
	for name := range strings.FieldsSeq(names) {
		list = append(list, &Argument{name: name})
	}
	return list
}

// choice is an argument that takes one of these values in every release.
func choice(name, values string) arguments { return plain(name).taking(values, Value{}) }

func block(name string, members ...arguments) arguments {
	a := &Argument{name: name, Arguments: map[string]*Argument{}}
	for _, list := range members {
		for _, member := range list {
			a.Arguments[member.name] = member
		}
	}
	return arguments{a}
}

func (list arguments) each(change func(*Argument)) arguments {
	for _, a := range list {
		change(a)
	}
	return list
}

func (list arguments) taking(values string, like Value) arguments {
	return list.each(func(a *Argument) {
		for like.Text = range strings.FieldsSeq(values) {
			a.Values = append(a.Values, like)
		}
	})
}

func (list arguments) gaining(values string, release config.Version) arguments {
	return list.taking(values, Value{Span: Span{Since: release}})
}

func (list arguments) losing(values string, release config.Version) arguments {
	return list.taking(values, Value{Span: Span{Until: release}})
}

func (list arguments) awaiting(values string) arguments {
	return list.taking(values, Value{Awaited: true})
}

func azurerm(major, minor int) config.Version { return config.Version{Major: major, Minor: minor} }

func (list arguments) since(release config.Version) arguments {
	return list.each(func(a *Argument) { a.Since = release })
}

// backIn4 marks arguments that 4.0 dropped and a later release restored.
func (list arguments) backIn4(minor int) arguments {
	return list.since(azurerm(4, minor)).each(func(a *Argument) { a.Gap = azurerm(4, 0) })
}

func (list arguments) until(major int) arguments {
	return list.each(func(a *Argument) { a.Until = config.Version{Major: major} })
}

func (list arguments) replaced(major int, successor config.Path) arguments {
	return list.until(major).each(func(a *Argument) { a.Successor = successor })
}

func (list arguments) renamed(major int, name config.Path) arguments {
	return list.replaced(major, name).each(func(a *Argument) { a.Renamed = true })
}
