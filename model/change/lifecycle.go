package change

import (
	"akswiz/model/config"
)

// judgeLifecycle adds what the lifecycle block does, and the doubt about how many clusters there are.
func (p *pair) judgeLifecycle() {
	if triggered, by := p.triggered(p.after.Resource); triggered != No {
		effect := replaced.noting(by.String() + " changes.")
		if triggered == Maybe {
			effect = Effect{Action: Unknown}.noting(by.String() + " may change.")
		}
		trigger := labelled("lifecycle.replace_triggered_by", config.RefTo(by.Resource, by.Attribute))
		p.add(trigger, trigger, effect)
	}
	if p.compare(p.before.Instances, p.after.Instances) != alike {
		p.add(labelled("count", p.before.Instances), labelled("count", p.after.Instances), uncounted)
	}
	if p.before.Lifecycle.IgnoreAll || len(p.before.Lifecycle.IgnoreChanges) > 0 {
		p.judgeNoLongerIgnored()
	}
}

// judgeNoLongerIgnored warns of arguments that Terraform starts to compare again. While they were
// ignored, the live value may have parted from the configuration.
func (p *pair) judgeNoLongerIgnored() {
	for _, path := range Arguments() {
		a := arguments[path]
		if a.inside != nil || !ignoredBy(p.before.Lifecycle, path) || ignoredBy(p.after.Lifecycle, path) || !p.same(path) {
			continue
		}
		// Of a block that was ignored, only what is written is worth a warning.
		f := p.after.Raw(path)
		if isOmitted(f) && (p.keeps(path) || ignoredBy(p.before.Lifecycle, parent(path))) {
			continue
		}
		p.add(f, f, a.unsure().noting("No longer in ignore_changes, so any drift of the live value is now undone."))
	}
}
