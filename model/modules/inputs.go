package modules

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"akswiz/model/config"
)

// The tables in inputs/ list each module's inputs, and the keys of those that are objects:
//
//	[>= 9.3.0, < 11.0.0]//v4   what follows exists in these releases, and only in that folder
//	.:                         the words that follow are inputs
//	node_pools.*:              they are keys of the object there; * stands for each value of a map
//	name!                      required
//	mode=User                  the default, also for null
//	agents_count?=2            the default, unless the caller passes null
//
// A list of objects is written like one object.

// declaration is an input, or a key of one.
type declaration struct {
	name     string
	required bool
	// fallback is the default, if there is one.
	fallback config.Fact
	nullable bool

	releases config.Releases
	folder   string
}

// schema holds the declarations of each object. The inputs themselves are under the empty path.
type schema map[config.Path][]declaration

const anyKey = "*"

var schemas sync.Map // *module → schema

// history returns the declarations of all the module's releases.
func (m *module) history() schema {
	parsed, found := schemas.Load(m)
	if !found {
		parsed, _ = schemas.LoadOrStore(m, parseSchema(m.inputs))
	}
	return parsed.(schema)
}

func parseSchema(table string) schema {
	parsed := schema{}
	var section declaration
	var object config.Path
	for line := range strings.Lines(table) {
		if heading, found := strings.CutPrefix(strings.TrimSpace(line), "["); found {
			releases, folder, _ := strings.Cut(heading, "]")
			section = declaration{releases: span(releases), folder: strings.TrimPrefix(folder, "//")}
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			if path, found := strings.CutSuffix(word, ":"); found {
				object = config.Path(strings.TrimPrefix(path, "."))
				continue
			}
			d := section
			name, fallback, found := strings.Cut(word, "=")
			if found {
				d.fallback = parseDefault(fallback)
			}
			name, d.nullable = strings.CutSuffix(name, "?")
			d.name, d.required = strings.CutSuffix(name, "!")
			parsed[object] = append(parsed[object], d)
		}
	}
	return parsed
}

func parseDefault(text string) config.Fact {
	value := config.TextOf(text)
	if fields, isObject := strings.CutPrefix(text, "{"); isObject {
		value = config.ObjectOf()
		for field := range strings.FieldsFuncSeq(fields, func(r rune) bool { return r == ',' || r == '}' }) {
			name, text, _ := strings.Cut(field, "=")
			value = value.With(config.Path(name), parseDefault(text))
		}
	} else if n, err := strconv.Atoi(text); err == nil {
		value = config.NumberOf(n)
	} else if text == "true" || text == "false" {
		value = config.BoolOf(text == "true")
	}
	value.Defaulted = true
	return value
}

// keys returns what the object at that path declares in this edition.
func (e edition) keys(object config.Path) []declaration {
	return slices.DeleteFunc(slices.Clone(e.history()[object]), func(d declaration) bool { return !e.has(d) })
}

func (e edition) has(d declaration) bool {
	return d.releases.Admits(e.release) && (d.folder == "" || d.folder == e.folder)
}

// declares reports that the edition has an input at that path.
func (e edition) declares(path config.Path) bool {
	object, name := split(path)
	return slices.ContainsFunc(e.history()[object], func(d declaration) bool { return d.name == name && e.has(d) })
}

func join[S ~string](parent config.Path, rest S) config.Path {
	if parent == "" || rest == "" {
		return parent + config.Path(rest)
	}
	return parent + "." + config.Path(rest)
}

func split(path config.Path) (parent config.Path, name string) {
	i := strings.LastIndexByte(string(path), '.')
	return path[:max(i, 0)], string(path[i+1:])
}

// below returns what is left of a path that is, or lies under, the parent.
func below(path, parent config.Path) (config.Path, bool) {
	rest, found := strings.CutPrefix(string(path)+".", string(parent)+".")
	return config.Path(strings.TrimSuffix(rest, ".")), found
}
