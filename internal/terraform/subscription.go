package terraform

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"akswiz/internal/terraform/eval"
	"akswiz/model/config"
)

const defaultProvider = "azurerm"

// providerOf returns the configuration of azurerm that a block uses, or nil for the root's default.
func (f *frame) providerOf(d *declaration) *config.Provider {
	name := cmp.Or(passed(d, defaultProvider), defaultProvider)
	if named := traversals(d.meta["provider"]); len(named) == 1 {
		name = eval.Spell(named[0])
	}
	// It is in the nearest module that configures it, under the name that each call passes it by.
	for ; f.caller != nil && f.subscriptions[name] == nil; f = f.above {
		name = cmp.Or(passed(f.call, name), name)
	}
	if f.caller == nil && name == defaultProvider {
		return nil
	}
	provider := &config.Provider{Name: string(f.prefix) + name}
	if subscription := f.subscriptions[name]; subscription != nil {
		provider.Subscription = f.r.Fact(f.scope.Argument(subscription))
	}
	return provider
}

// passed returns the provider that a module call passes under a name, or "".
func passed(call *declaration, name string) string {
	providers := call.meta["providers"]
	if providers == nil {
		return ""
	}
	pairs, _ := hcl.ExprMap(providers.Expr)
	for _, pair := range pairs {
		inside, _ := hcl.AbsTraversalForExpr(pair.Key)
		outside, _ := hcl.AbsTraversalForExpr(pair.Value)
		if inside != nil && outside != nil && eval.Spell(inside) == name {
			return eval.Spell(outside)
		}
	}
	return ""
}

// noteSubscription records the subscription_id of a provider block.
func (m *module) noteSubscription(b *hclsyntax.Block) {
	name := b.Labels[0]
	if alias := constant(b.Body.Attributes["alias"]); alias != "" {
		name += "." + alias
	}
	m.subscriptions[name] = cmp.Or(b.Body.Attributes["subscription_id"], m.subscriptions[name])
}
