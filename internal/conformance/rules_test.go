//go:build conformance

package conformance

import (
	"fmt"
	"strings"
	"testing"

	"akswiz/internal/ruletest"
	"akswiz/model/rules"
)

var stageOf = map[rules.Stage]stage{rules.AtValidate: atValidate, rules.AtPlan: atPlan, rules.AtApply: atApply}

// What a rule says the provider refuses, it refuses, and at that stage. All else it applies: every near
// miss, and each fault that is a warning or that only Azure would notice.
func TestRulesAgreeWithTheProvider(t *testing.T) {
	t.Parallel()
	type side struct {
		title string
		want  stage
	}
	roots, sides, refusals := map[string]root{}, map[string]side{}, 0
	add := func(settings []string, s side) {
		name := fmt.Sprint("rule", len(roots))
		r := root{"main.tf": ruletest.Terraform(name, settings)}
		// A fixture for another release of the provider, or for a module, cannot run on what the mirror holds.
		if !r.callsModule() && strings.Contains(r["main.tf"], `version = "`+installedAzureRM+`"`) {
			roots[name], sides[name] = r, s
		}
	}
	for _, f := range ruletest.All() {
		if f.Offline {
			continue
		}
		faulty := side{f.Title, accepted}
		if f.RefusedByProvider() {
			faulty.want = stageOf[f.Stage]
		}
		add(f.Faulty, faulty)
		add(f.NearMiss, side{f.Title + " (near miss)", accepted})
	}
	for name, got := range newBatch(t).apply(roots) {
		if s := sides[name]; got.failed != s.want {
			t.Errorf("%s: the provider refuses it at %q, and the rule says %q: %v", s.title, got.failed, s.want, got.errors)
		} else if s.want != accepted {
			refusals++
		}
	}
	if refusals == 0 {
		t.Error("no fault was shown to the provider")
	}
	t.Logf("the provider refuses %d roots and applies %d", refusals, len(roots)-refusals)
}
