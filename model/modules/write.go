package modules

import (
	"slices"

	"akswiz/model/config"
)

// writing turns the arguments of a plain cluster into the inputs of a call.
type writing struct {
	edition
	*mapping
	inputs config.Fact
	// needed holds the data sources that the inputs refer to.
	needed []*config.Resource
	// left holds the arguments that have no input.
	left []config.Fact
}

// Write returns a copy of the configuration with the target in place of the plain cluster, and all
// that referred to the cluster referring to the target. It leaves out what Lacks returns.
func (t Target) Write(cfg *config.Config) *config.Config {
	e, isModule := t.edition()
	if !isModule {
		return cfg
	}
	written := *cfg
	written.Resources = nil
	for _, r := range cfg.Resources {
		if r.Address == plainAddress {
			written.Resources = append(written.Resources, t.call(e, r)...)
			continue
		}
		r = redirected(r, func(ref config.Ref) config.Ref {
			if ref.Resource == plainAddress {
				output := t.Output(ref.Attribute)
				ref.Resource, ref.Attribute = output.Resource, output.Attribute
			}
			return ref
		})
		r.DependsOn, r.Needs = awaitingCall(r.DependsOn), awaitingCall(r.Needs)
		written.Resources = append(written.Resources, r)
	}
	return &written
}

// Lacks returns the arguments of a plain cluster that the target has no input for.
func (t Target) Lacks(cluster config.Fact) []config.Fact {
	e, isModule := t.edition()
	if !isModule {
		return nil
	}
	return write(e, cluster).left
}

func (t Target) call(e edition, cluster *config.Resource) []*config.Resource {
	w := write(e, cluster.Body)
	call := &config.Resource{
		Kind: config.ModuleCall, Address: callAddress, Block: callAddress, Body: w.inputs,
		DependsOn: cluster.DependsOn, Needs: slices.Clip(cluster.Needs),
		Call: &config.Call{Source: string(e.name), Releases: span(e.release.String())},
	}
	for _, r := range w.needed {
		call.Needs = append(call.Needs, r.Block)
	}
	resources := append(slices.Clip(w.needed), call)
	if cluster.Lifecycle.PreventDestroy {
		resources = append(resources, guard(t.Output("id")))
	}
	return resources
}

func awaitingCall(blocks []config.Address) []config.Address {
	blocks = slices.Clone(blocks)
	if i := slices.Index(blocks, plainAddress); i >= 0 {
		blocks[i] = callAddress
	}
	return blocks
}

func write(e edition, cluster config.Fact) *writing {
	w := &writing{edition: e, mapping: e.mapping()}
	w.inputs = config.Fact{Presence: config.Set, Shape: config.Block, Origin: &config.Origin{Comment: w.comment}}
	w.block("", cluster)
	w.accompany(cluster)
	return w
}

func (w *writing) block(path config.Path, block config.Fact) {
	for _, f := range block.Children {
		f.Path = join(path, f.Name)
		w.accompany(f)
		if f.Shape == config.Block {
			w.block(f.Path, f)
		} else if !isDispensable(f) {
			w.argument(f)
		}
	}
}

func (w *writing) argument(f config.Fact) {
	input, found := w.inputFor(f.Path, w.links)
	if !found {
		// Without an input, a switch is off, and the default pool is never rotated.
		if !f.IsUnset() && !f.Is("false") && f.Path != "default_node_pool.temporary_name_for_rotation" {
			w.left = append(w.left, f)
		}
		return
	}
	if c := w.conversions[f.Path]; c.write != nil {
		f = c.write(w, f)
	}
	if !f.IsUnset() {
		w.put(input, f)
	}
}

// isDispensable reports a default that is written only because azurerm 5 demands it.
func isDispensable(f config.Fact) bool {
	return f.Path == "node_provisioning_profile.mode" && f.Is("Manual")
}

func (w *writing) accompany(argument config.Fact) {
	for _, c := range w.companions {
		value := c.value
		if argument.IsUnset() {
			value = c.otherwise
		}
		if c.argument == argument.Path && (value.IsSet() || !argument.IsUnset()) {
			value.Origin = &config.Origin{Comment: c.comment}
			w.put(c.input, value)
		}
	}
}

// put sets an input, and makes the objects on the way. They take no comment from what they hold.
func (w *writing) put(input config.Path, value config.Fact) {
	if parent, _ := split(input); parent != "" && w.inputs.Get(parent).IsUnset() {
		w.put(parent, config.ObjectOf())
	}
	w.inputs = w.inputs.With(input, value)
}
