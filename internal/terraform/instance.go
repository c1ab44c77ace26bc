package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"akswiz/internal/terraform/eval"
	"akswiz/model/config"
)

var kinds = map[string]config.Kind{"resource": config.Managed, "data": config.DataSource, "module": config.ModuleCall}

// isBlock reports that the declaration makes instances.
func (d *declaration) isBlock() bool {
	_, ok := kinds[d.keyword]
	return ok
}

// instance is one instance of a resource, a data source or a module call.
type instance struct {
	eval.Resource
	scope *eval.Scope
	// open holds each count and for_each, here or in a call above, that is unknown.
	open []*eval.Value
	body *eval.Value
	// inside is the module that a call is followed into.
	inside *frame
}

type expansion struct {
	eval.Expansion
	instances []*instance
}

func (x *expansion) gather(valueOf func(*instance) *eval.Value) *eval.Value {
	values := make([]*eval.Value, len(x.instances))
	for n, i := range x.instances {
		values[n] = valueOf(i)
	}
	return x.Gather(values)
}

func (f *frame) expand(d *declaration) *expansion {
	if x := f.expansions[d]; x != nil {
		return x
	}
	defer f.r.begin(task{frame: f, declaration: d})()
	x := &expansion{Expansion: f.scope.Expand(d.meta["count"], d.meta["for_each"])}
	var open []*eval.Value
	if x.Open != nil {
		open = append(open, x.Open)
	}
	if f.caller != nil {
		open = append(open, f.caller.open...)
	}
	for _, each := range x.Instances {
		f.r.count(d.header)
		i := &instance{scope: each.Scope, open: open}
		i.Resource = eval.Resource{
			Address: f.address + config.Address(d.name+each.Key), Block: f.prefix + config.Address(d.name), Kind: kinds[d.keyword],
			Body: func() *eval.Value { return f.body(d, i) },
		}
		if child := f.children[d]; child != nil {
			i.inside = f.r.newFrame(child, i)
			i.inside.above = f
		}
		x.instances = append(x.instances, i)
	}
	f.expansions[d] = x
	return x
}

func (f *frame) body(d *declaration, i *instance) *eval.Value {
	if i.body != nil {
		return i.body
	}
	defer f.r.begin(task{f, d, i})()
	basis := []*eval.Value{eval.Tuple(i.open...)}
	for _, name := range []string{"provider", "providers", "source", "version"} {
		if a := d.meta[name]; a != nil {
			basis = append(basis, f.r.Scope(nil).Argument(a))
		}
	}
	if call := f.calls[d]; call != nil {
		basis = append(basis, eval.Text(call.Releases.Text))
	}
	if filename := d.body.Attributes["filename"]; d.keyword == "data" && filename != nil {
		// Such a data source, local_file for one, changes when its file does.
		read := &hclsyntax.FunctionCallExpr{Name: "filesha256", Args: []hclsyntax.Expression{filename.Expr}}
		basis = append(basis, i.scope.Argument(&hclsyntax.Attribute{Expr: read}))
	}
	i.body = i.scope.Block(d.body, d.header, basis...)
	return i.body
}

// emit adds what the frame and those below it make to the configuration.
func (f *frame) emit(cfg *config.Config) {
	if f.caller != nil && !slices.Contains(f.r.root.Modules, f.dir) {
		f.r.root.Modules = append(f.r.root.Modules, f.dir)
	}
	for _, d := range f.order {
		if d.keyword == "variable" && d.isSensitive() {
			f.value(d) // Even if nothing reads it, its value must be blanked out.
		}
		if !d.isBlock() {
			continue
		}
		for _, i := range f.expand(d).instances {
			cfg.Resources = append(cfg.Resources, f.resource(d, i))
			if i.inside != nil {
				i.inside.emit(cfg)
			}
		}
	}
	for _, d := range f.refactorings {
		f.refactor(cfg, d)
	}
}

func (f *frame) resource(d *declaration, i *instance) *config.Resource {
	r := &config.Resource{
		Kind: i.Kind, Address: i.Address, Block: i.Block, Uncertain: len(i.open) > 0, Body: f.r.Fact(i.Body()),
		Needs: f.needsOf(d), Call: f.calls[d], Lifecycle: f.lifecycle(d, i), Provider: f.providerOf(d),
	}
	if r.Uncertain {
		r.Instances = f.r.Fact(eval.Tuple(i.open...))
	}
	if r.Kind != config.ModuleCall {
		r.Type = config.Type(d.labels[0])
	}
	for _, t := range traversals(d.meta["depends_on"]) {
		name, _ := named(t)
		r.DependsOn = append(r.DependsOn, f.prefix+config.Address(name))
	}
	for n, input := range r.Body.Children {
		if i.inside != nil && i.inside.declared["var."+input.Name] != nil && i.inside.declared["var."+input.Name].isSensitive() {
			r.Body.Children[n] = sensitive(input)
		}
	}
	return r
}

func sensitive(f config.Fact) config.Fact {
	f.Sensitive = true
	for i, child := range f.Children {
		f.Children[i] = sensitive(child)
	}
	return f
}
