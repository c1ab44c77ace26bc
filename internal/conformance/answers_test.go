//go:build conformance

package conformance

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// answers are spelled as for --set: a list as "a,b", and a tag under the name "tags.NAME".
type answers map[string]string

func (a answers) flags() []string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(a)) {
		flags = append(flags, "--set", name+"="+a[name])
	}
	return flags
}

func (a answers) String() string {
	return strings.ReplaceAll(strings.Join(a.flags(), " "), "--set ", "")
}

// with returns a copy that holds the other answers too.
func (a answers) with(others answers) answers {
	both := maps.Clone(a)
	maps.Copy(both, others)
	return both
}

func (a answers) on(name string) bool { return a[name] == "true" }

func (a answers) is(name string, values ...string) bool { return slices.Contains(values, a[name]) }

func (a answers) number(name string) int {
	n, _ := strconv.Atoi(a[name])
	return n
}

func (a answers) list(name string) []string {
	return strings.FieldsFunc(a[name], func(r rune) bool { return r == ',' })
}

func (a answers) tags() map[string]string {
	tags := map[string]string{}
	for name, value := range a {
		if tag, isTag := strings.CutPrefix(name, "tags."); isTag {
			tags[tag] = value
		}
	}
	return tags
}

// generateWithDefaults also returns all the answers: the stated ones, and for the rest what akswiz.hcl says.
func generateWithDefaults(t *testing.T, stated answers, flags ...string) (root, answers) {
	t.Helper()
	dir := t.TempDir()
	mustGenerate(t, dir, append(stated.flags(), flags...))
	text, err := os.ReadFile(filepath.Join(dir, "akswiz.hcl"))
	must(t, err)
	file := parse(t, string(text))
	maps.Copy(file.Attributes, file.Blocks[0].Body.Attributes)

	all := answers{}
	for name, attribute := range file.Attributes {
		value, _ := attribute.Expr.Value(nil)
		items := []cty.Value{value}
		if value.CanIterateElements() {
			items = value.AsValueSlice()
		}
		var texts []string
		for _, item := range items {
			item, err := convert.Convert(item, cty.String)
			must(t, err)
			texts = append(texts, item.AsString())
		}
		all[name] = strings.Join(texts, ",")
	}
	return readRoot(t, dir), all.with(stated)
}
