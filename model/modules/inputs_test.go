package modules

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"akswiz/model/config"
)

// published is a module's newest release, as its own variable and output blocks declare it.
type published struct {
	Source  Name
	Version string
	Inputs  map[string]struct {
		Type     string
		Required bool
	}
	Outputs []string
}

func publishedAs(t *testing.T, name Name) published {
	t.Helper()
	data, err := os.ReadFile("../../testdata/modules/inputs.json")
	if err != nil {
		t.Fatal(err)
	}
	var all map[string]published
	if err := json.Unmarshal(data, &all); err != nil {
		t.Fatal(err)
	}
	for _, p := range all {
		if p.Source == name {
			return p
		}
	}
	t.Fatalf("no test data for %s", name)
	return published{}
}

func TestTablesHoldThePublishedInputs(t *testing.T) {
	for _, m := range catalogue {
		p, e := publishedAs(t, m.name), m.latest()
		if e.release.String() != p.Version {
			t.Errorf("%s: the newest release is %s, want %s", m.name, e.release, p.Version)
		}

		want := map[config.Path]bool{}
		var add func(config.Path, cty.Type)
		add = func(path config.Path, typ cty.Type) {
			switch {
			case typ.IsMapType():
				add(join(path, anyKey), typ.ElementType())
			case typ.IsCollectionType():
				add(path, typ.ElementType())
			case typ.IsObjectType():
				for name, inner := range typ.AttributeTypes() {
					want[join(path, name)] = !typ.AttributeOptional(name)
					add(join(path, name), inner)
				}
			}
		}
		for name, input := range p.Inputs {
			expr, _ := hclsyntax.ParseExpression([]byte(input.Type), name, hcl.InitialPos)
			typ, _, problems := typeexpr.TypeConstraintWithDefaults(expr)
			if problems.HasErrors() {
				t.Fatal(problems)
			}
			want[config.Path(name)] = input.Required
			add(config.Path(name), typ)
		}

		got := map[config.Path]bool{}
		for object := range m.history() {
			for _, d := range e.keys(object) {
				got[join(object, d.name)] = d.required
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: keys and whether they are required (-published +table):\n%s", m.name, diff)
		}
	}
}

// A link to an input that a release lacks is passed over, so a misspelled one would go unnoticed.
func TestMappingsNameOnlyRealInputsAndOutputs(t *testing.T) {
	for _, m := range catalogue {
		for _, mapping := range m.mappings() {
			inputs := slices.Clone(mapping.beside)
			for _, l := range mapping.allLinks() {
				inputs = append(inputs, string(l.input))
			}
			for _, c := range mapping.companions {
				inputs = append(inputs, string(c.input))
			}
			for _, input := range inputs {
				object, name := split(config.Path(input))
				if !slices.ContainsFunc(m.history()[object], func(d declaration) bool { return d.name == name }) {
					t.Errorf("no release of %s has the input %s", m.name, input)
				}
			}
		}
		outputs := publishedAs(t, m.name).Outputs
		for _, l := range m.latest().mapping().outputs {
			if name, _, _ := strings.Cut(string(l.input), "."); !slices.Contains(outputs, name) {
				t.Errorf("%s has no output %s", m.name, name)
			}
		}
	}
}
