package eval

import (
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Functions returns Terraform's functions for HCL's own evaluator, but for those that read files.
func Functions() map[string]function.Function {
	library := map[string]function.Function{"try": tryfunc.TryFunc, "can": tryfunc.CanFunc}
	for name := range functions {
		if strings.Contains(name, "file") {
			continue
		}
		library[name] = function.New(&function.Spec{
			VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
			Type:     function.StaticReturnType(cty.DynamicPseudoType),
			Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return callWithCty(name, args) },
		})
	}
	return library
}

func callWithCty(name string, args []cty.Value) (cty.Value, error) {
	c := call{Scope: new(Evaluator).Scope(nil), name: name}
	var result *Value
	problems := c.Run(func() {
		for _, arg := range args {
			c.args = append(c.args, c.fromCty(arg))
		}
		result = functions[name](c)
	})
	switch {
	case problems != nil:
		return cty.NilVal, problems
	case c.outcome == fails:
		return cty.NilVal, errors.New("it does not take these arguments")
	case result.partial:
		return cty.DynamicVal, nil
	}
	return result.toCty(), nil
}
