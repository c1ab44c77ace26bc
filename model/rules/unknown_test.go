package rules_test

import (
	"slices"
	"testing"

	"akswiz/internal/ruletest"
	"akswiz/model/config"
	"akswiz/model/rules"
)

// What is unknown may turn out to be anything. So with any one argument or block of a near miss unknown,
// there is no finding that the near miss lacks.
func TestNoRuleFiresOnWhatIsUnknown(t *testing.T) {
	for _, fixture := range ruletest.All() {
		cfg := read(t, ruletest.Terraform("shop", fixture.NearMiss))
		known := check(cfg)
		for _, r := range cfg.Resources {
			body := r.Body
			for _, path := range slices.Concat(pathsIn(body), brokenBy(t, fixture, r.Address)) {
				r.Body = withUnknown(body, path)
				for _, f := range check(cfg) {
					if f.Severity == rules.Error || !slices.ContainsFunc(known, func(k rules.Finding) bool { return k.Rule == f.Rule }) {
						t.Errorf("%s, with %s.%s unknown: %s", fixture.Title, r.Address, path, describe(f))
					}
				}
			}
			r.Body = body
		}
	}
}

// brokenBy lists the arguments that the faulty side gives a resource, but for those whose very name is at fault.
func brokenBy(t *testing.T, fixture ruletest.Fixture, address config.Address) []config.Path {
	r := read(t, ruletest.Terraform("shop", fixture.Faulty)).At(address)
	if r == nil || slices.Contains([]rules.ID{"argument-removed", "argument-too-new", "argument-unknown", "module-input-unknown", "module-key-dropped"}, fixture.Rule) {
		return nil
	}
	return pathsIn(r.Body)
}

func pathsIn(f config.Fact) []config.Path {
	var paths []config.Path
	for _, child := range f.Children {
		if child.Name != "" {
			child = f.Get(config.Path(child.Name))
			paths = append(append(paths, child.Path), pathsIn(child)...)
		}
	}
	return paths
}

// withUnknown puts a variable without a value at a path. Where its block is missing, that is what is unknown.
func withUnknown(body config.Fact, path config.Path) config.Fact {
	for i, c := range path {
		if c == '.' && body.Get(path[:i]).IsUnset() {
			path = path[:i]
			break
		}
	}
	return body.With(path, config.Fact{Presence: config.Unknown, Origin: body.Origin})
}
