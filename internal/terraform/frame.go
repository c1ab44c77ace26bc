package terraform

import (
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"akswiz/internal/terraform/eval"
	"akswiz/model/config"
)

// frame is one instance of a module. It evaluates each declaration when that is first asked for.
type frame struct {
	*site
	r     *reader
	scope *eval.Scope
	// caller is the instance of the module block. The root has none.
	caller *instance
	// above is the frame of the caller.
	above *frame
	// address starts the addresses of its instances: `module.network["a"].`.
	address    config.Address
	values     map[*declaration]*eval.Value
	expansions map[*declaration]*expansion
}

// task is a declaration of a frame, or one instance of it, while it is being evaluated.
type task struct {
	frame       *frame
	declaration *declaration
	instance    *instance
}

func (r *reader) newFrame(s *site, caller *instance) *frame {
	f := &frame{site: s, r: r, caller: caller, values: map[*declaration]*eval.Value{}, expansions: map[*declaration]*expansion{}}
	if caller != nil {
		f.address = caller.Address + "."
	}
	f.scope = r.Scope(f)
	return f
}

// begin notes that a task has begun, and stops at a cycle. What it returns ends the task.
func (r *reader) begin(t task) func() {
	if i := slices.Index(r.tasks, t); i >= 0 {
		var cycle []*declaration
		for _, waiting := range r.tasks[i:] {
			cycle = append(cycle, waiting.declaration)
		}
		r.stopAtCycle(cycle)
	}
	r.tasks = append(r.tasks, t)
	return func() { r.tasks = r.tasks[:len(r.tasks)-1] }
}

// Resolve implements eval.Names.
func (f *frame) Resolve(t hcl.Traversal) (*eval.Value, int) {
	name, steps := named(t)
	switch d := f.declared[name]; {
	case d == nil || d.keyword == "output":
		return f.builtin(name), steps
	case f.children[d] != nil:
		return f.outputs(d, f.children[d].outputIn(t[steps:])), steps
	default:
		return f.value(d), steps
	}
}

func (f *frame) builtin(name string) *eval.Value {
	switch name {
	case "path.root":
		return eval.Text(".")
	case "path.module":
		if path, err := filepath.Rel(f.r.dir, f.dir); err == nil {
			return eval.Text(filepath.ToSlash(path))
		}
	case "terraform.workspace", "tofu.workspace":
		if workspace, set := f.r.getenv("TF_WORKSPACE"); set {
			return eval.Text(workspace)
		}
	}
	return eval.Unknown(name)
}

func (f *frame) value(d *declaration) *eval.Value {
	if v := f.values[d]; v != nil {
		return v
	}
	var v *eval.Value
	if d.isBlock() {
		v = f.expand(d).gather(func(i *instance) *eval.Value { return i.Value() })
	} else {
		v = f.evaluate(d)
	}
	f.values[d] = v
	return v
}

func (f *frame) evaluate(d *declaration) *eval.Value {
	defer f.r.begin(task{frame: f, declaration: d})()
	v := eval.Unknown(d.name).Sensitive() // An ephemeral resource.
	if d.keyword == "variable" {
		v = f.variable(d)
	} else if a := d.body.Attributes["value"]; a != nil && d.keyword != "ephemeral" {
		v = f.scope.Argument(a)
	}
	if d.isSensitive() {
		f.r.secrets = append(f.r.secrets, v.Literals()...)
		return v.Sensitive()
	}
	return v
}

// outputs is the value of a module call that is followed. Given the only output that is asked for, it
// evaluates no other: two modules may well read each other.
func (f *frame) outputs(call, only *declaration) *eval.Value {
	return f.expand(call).gather(func(i *instance) *eval.Value {
		outputs := map[string]*eval.Value{}
		for _, d := range i.inside.order {
			if d.keyword == "output" && (only == nil || d == only) {
				outputs[d.labels[0]] = i.inside.value(d).Shared()
			}
		}
		return eval.Object(outputs)
	})
}
