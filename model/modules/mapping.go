package modules

import (
	"slices"
	"strings"

	"akswiz/model/config"
)

// mapping says how a module turns its inputs into a cluster.
type mapping struct {
	since config.Version
	// resource is the cluster's address inside the module.
	resource config.Address
	// links may name inputs of any release: one that a release lacks is passed over.
	links []link
	// conversions hold, by argument, the links that do not pass their value as it is.
	conversions map[config.Path]conversion
	// companions are written without being asked for.
	companions []companion
	// comment is written above the call.
	comment string
	// finish does, after the links, what the module's own expressions decide.
	finish func(*reading)
	// beside lists the inputs that only concern other resources than the cluster and its pools.
	beside  []string
	pools   pools
	outputs []link
}

// link says that an input, with all that it holds, is an argument of azurerm_kubernetes_cluster.
// In mapping.outputs, it pairs an output and an attribute in the same way.
type link struct{ input, argument config.Path }

// conversion changes a value on its way from the input to the argument, and back.
type conversion struct {
	read  func(*reading, config.Fact) config.Fact
	write func(*writing, config.Fact) config.Fact
}

// companion is an input that has no argument. It is written with one, or last if it names none.
type companion struct {
	argument, input config.Path
	value           config.Fact
	// otherwise, if set, is written where the argument is not given.
	otherwise config.Fact
	comment   string
}

// pools is the input that maps names to further node pools. Keys without a link have the provider's name.
type pools struct {
	input  config.Path
	links  []link
	finish func(*reading)
}

// same links inputs that have the provider's names.
func same(names string) []link { return prefixed("", "", names) }

// prefixed links inputs and arguments whose names differ only in how they start.
func prefixed(input, argument config.Path, names string) []link {
	var links []link
	for name := range strings.FieldsSeq(names) {
		links = append(links, link{input + config.Path(name), argument + config.Path(name)})
	}
	return links
}

// within moves links into an object input and a block.
func within(input, argument config.Path, links []link) []link {
	moved := make([]link, len(links))
	for i, l := range links {
		moved[i] = link{join(input, l.input), join(argument, l.argument)}
	}
	return moved
}

// respelled converts between the provider's words and the same words in lower case.
func respelled(words ...string) conversion {
	return conversion{
		read: func(_ *reading, f config.Fact) config.Fact {
			if i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, f.Literal) }); i >= 0 {
				f.Literal = words[i]
			}
			return f
		},
		write: func(_ *writing, f config.Fact) config.Fact {
			if f.Is(words...) {
				f.Literal = strings.ToLower(f.Literal)
			}
			return f
		},
	}
}

// byAzureRM reports that the cluster is a resource of the azurerm provider.
func (m *mapping) byAzureRM() bool {
	return strings.HasPrefix(string(m.resource), string(config.KubernetesCluster))
}

// allLinks adds the links of the pools, as if they were blocks of the cluster.
func (m *mapping) allLinks() []link {
	each := join(m.pools.input, anyKey)
	return slices.Concat(m.links, within(each, "pools.*", m.pools.links), []link{{m.pools.input, "pools"}})
}

// inputFor returns the edition's input for an argument.
func (e edition) inputFor(argument config.Path, links []link) (config.Path, bool) {
	for _, l := range links {
		if rest, found := below(argument, l.argument); found && e.declares(join(l.input, rest)) {
			return join(l.input, rest), true
		}
	}
	return "", false
}

// successor returns the edition's input for one that has the provider's name, or that of another release.
func (e edition) successor(input config.Path) (config.Path, bool) {
	var arguments []config.Path
	for _, m := range e.mappings() {
		for _, l := range m.allLinks() {
			if rest, found := below(input, l.input); found {
				arguments = append(arguments, join(l.argument, rest))
			}
			if object, name := split(input); object != "" && strings.HasPrefix(string(l.input), string(object)+".") {
				block, _ := split(l.argument)
				arguments = append(arguments, join(block, name))
			}
		}
	}
	links := e.mapping().allLinks()
	for _, argument := range append(arguments, input) {
		if meant, found := e.inputFor(argument, links); found {
			return meant, true
		}
		if meant := e.objectFor(argument, links); meant != "" {
			return meant, true
		}
	}
	return "", false
}

// objectFor returns the innermost input that holds all the inputs of a block, or "" if there is none.
func (e edition) objectFor(block config.Path, links []link) config.Path {
	var common config.Path
	for _, l := range links {
		if _, inside := below(l.argument, block); !inside || !e.declares(l.input) {
			continue
		}
		if common == "" {
			common = l.input
		}
		for _, shared := below(l.input, common); !shared; _, shared = below(l.input, common) {
			if common, _ = split(common); common == "" {
				return ""
			}
		}
	}
	return common
}
