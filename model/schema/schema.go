// Package schema lists the arguments of azurerm's cluster and node pool, the values that they take,
// and the releases that have them.
package schema

import (
	"maps"
	"slices"
	"strings"

	"akswiz/model/config"
)

// The tables are complete from Oldest to Newest. What they say of earlier releases is partial.
var (
	Oldest = config.Version{Major: 3, Minor: 117}
	Newest = config.Version{Major: 5, Minor: 2}
)

// Span is a run of releases. The zero Span holds all.
type Span struct {
	// Since is the first release in it, and Until the first after it.
	Since, Until config.Version
	// Gap, if set, is the first release of a run that lacks what both earlier releases and Since have.
	Gap config.Version
}

// InAll reports that every one of the releases is in the span.
func (s Span) InAll(releases config.Releases) bool {
	return s.before(releases) || releases.AllFrom(s.Since) && (s.Until.Major == 0 || releases.AllBefore(s.Until))
}

// InNone reports that none of the releases is in the span.
func (s Span) InNone(releases config.Releases) bool {
	return s.Ended(releases) || releases.AllBefore(s.Since) && releases.AllFrom(s.Gap)
}

// InNewest reports that the span has the newest of the releases, which terraform init installs.
func (s Span) InNewest(releases config.Releases) bool {
	return s.before(releases) || !releases.AllBefore(s.Since) && (s.Until.Major == 0 || releases.AllBefore(s.Until))
}

// Ended reports that all the releases came after the span.
func (s Span) Ended(releases config.Releases) bool {
	return s.Until.Major != 0 && releases.AllFrom(s.Until)
}

func (s Span) before(releases config.Releases) bool {
	return s.Gap.Major != 0 && releases.AllBefore(s.Gap)
}

// Argument is an attribute or a block.
type Argument struct {
	Span
	// Successor is the argument that took over, named from the block that holds this one.
	Successor config.Path
	// Renamed reports that the successor takes the very same value.
	Renamed bool
	// Values are all that it takes, where they can be listed.
	Values []Value
	// Arguments are those of a block. It is nil where they are not listed.
	Arguments map[string]*Argument

	name string
}

// Value is one that an argument takes.
type Value struct {
	Span
	Text string
	// Awaited marks a value that Azure has, and no known release.
	Awaited bool
}

// At returns the argument at a path, or nil.
func (a *Argument) At(path config.Path) *Argument {
	for name := range strings.SplitSeq(string(path), ".") {
		if a = a.Arguments[name]; a == nil {
			return nil
		}
	}
	return a
}

// Rename is an argument of the cluster whose value goes by a new path in later releases.
type Rename struct{ Former, Now config.Path }

// Renames lists them all.
var Renames = Cluster.renames("")

func (a *Argument) renames(prefix config.Path) []Rename {
	var found []Rename
	for _, name := range slices.Sorted(maps.Keys(a.Arguments)) {
		member, path := a.Arguments[name], prefix+config.Path(name)
		if member.Renamed {
			found = append(found, Rename{path, prefix + member.Successor})
		}
		found = append(found, member.renames(path+".")...)
	}
	return found
}

// Names returns the arguments of a block that the newest release has, in order.
func (a *Argument) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a.Arguments)), func(name string) bool { return a.Arguments[name].Until.Major != 0 })
}

// Choices returns the values that the newest release takes.
func (a *Argument) Choices() []string {
	var choices []string
	for _, v := range a.Values {
		if v.Until.Major == 0 && !v.Awaited {
			choices = append(choices, v.Text)
		}
	}
	return choices
}

// Value returns the value that is spelled exactly so.
func (a *Argument) Value(text string) (Value, bool) {
	for _, v := range a.Values {
		if v.Text == text {
			return v, true
		}
	}
	return Value{}, false
}
