package change

import (
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/modules"
)

// judgeModule adds what the call of a module may do beyond the arguments that it is known to set.
func (p *pair) judgeModule() {
	old, next := callOf(p.before), callOf(p.after)
	from, to := labelled("version", old.Version), labelled("version", next.Version)
	switch {
	case old.ByAzureRM != next.ByAzureRM:
		p.add(from, to, argument{}.unsure().noting("The cluster passes between azurerm and azapi, and what that conversion plans is not known."))
	case (!old.Known || !next.Known || next.Open) && p.compare(from, to) != alike:
		p.add(from, to, argument{}.unsure().noting("It admits a release of the module whose defaults are not known."))
	}
	if mode := next.Inputs.Get("network_plugin_mode"); mode.Is("Overlay") && !p.releases.AllBefore(modules.CapitalOverlayReplaces.From) {
		p.add(supplied(mode, config.TextOf("overlay")), mode,
			p.since(modules.CapitalOverlayReplaces.Until, updated, replaced).noting(`Azure returns "overlay", so this is in every plan.`))
	}
	if old.Known != next.Known {
		return
	}
	effect := argument{}.unsure().noting("What this input does to the cluster is not known.")
	if next.Known && !next.ByAzureRM {
		effect = Effect{Action: InPlace, Reimages: Maybe, Refused: Maybe, Note: "The module sends it as an update. What Azure then does is not known."}
	}
	p.judgeInputs(root, old.Unmapped, next.Unmapped, effect)
}

// judgeInputs adds each input that differs.
func (p *pair) judgeInputs(path config.Path, from, to config.Fact, effect Effect) {
	if (hasFields(from) || from.IsUnset()) && (hasFields(to) || to.IsUnset()) && len(from.Children)+len(to.Children) > 0 {
		for _, name := range names(from, to) {
			p.judgeInputs(join(path, name), field(from, name), field(to, name), effect)
		}
	} else if p.compare(from, to) != alike || from.IsUnset() != to.IsUnset() {
		p.add(labelled(path, withheld(from)), labelled(path, withheld(to)), effect)
	}
}

// callOf lets a plain resource stand in for a module of which all is known.
func callOf(c *cluster.Cluster) *cluster.Module {
	if c.Module == nil {
		return plainResource
	}
	return c.Module
}

var plainResource = &cluster.Module{Known: true, ByAzureRM: true}
