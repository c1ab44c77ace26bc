package hclgen

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"akswiz/model/config"
)

var keywords = map[config.Kind]string{config.Managed: "resource", config.DataSource: "data", config.ModuleCall: "module"}

// writeResource writes one block in the order of HashiCorp's style guide, under comments that
// tell check to ignore rules.
func writeResource(file *hclwrite.Body, r *config.Resource, ignored []string) {
	file.AppendUnstructuredTokens(comment(r.Body))
	for _, id := range ignored {
		file.AppendUnstructuredTokens(comment(commented(config.Fact{}, "akswiz:ignore "+id)))
	}
	labels := []string{string(r.Type), string(r.Address[strings.LastIndexByte(string(r.Address), '.')+1:])}
	facts := r.Body.Children
	if r.Kind == config.ModuleCall {
		labels, facts = labels[1:], callFacts(r)
	}
	writeFacts(file.AppendNewBlock(keywords[r.Kind], labels).Body(), slices.Concat(facts, metaFacts(r)))
}

// callFacts spells out the inputs that are unset, since null is what overrides a module's default.
func callFacts(r *config.Resource) []config.Fact {
	facts := []config.Fact{text("source", r.Call.Source), text("version", r.Call.Releases.Text), config.Break}
	for _, input := range r.Body.Children {
		if input.IsUnset() && input.Name != config.Break.Name {
			input.Presence, input.Shape, input.Ref = config.Set, config.Opaque, &config.Ref{Resource: "null"}
		}
		facts = append(facts, input)
	}
	return facts
}

func metaFacts(r *config.Resource) []config.Fact {
	var awaited, triggers []config.Fact
	for _, address := range slices.Sorted(slices.Values(r.DependsOn)) {
		awaited = append(awaited, config.RefTo(address, ""))
	}
	for _, ref := range r.Lifecycle.ReplaceTriggeredBy {
		triggers = append(triggers, config.RefTo(ref.Resource, ref.Attribute))
	}
	var facts, lifecycle []config.Fact
	if r.Lifecycle.PreventDestroy {
		lifecycle = append(lifecycle, config.BoolOf(true).Named("prevent_destroy"))
	}
	if triggers != nil {
		lifecycle = append(lifecycle, commented(config.ListOf(triggers...).Named("replace_triggered_by"),
			"azurerm drops the policy whenever it sends this block."))
	}
	if lifecycle != nil {
		facts = append(facts, config.BlockOf(lifecycle...).Named("lifecycle"))
	}
	if awaited != nil {
		facts = append(facts, commented(config.ListOf(awaited...).Named("depends_on"),
			"AKS needs these while it creates the cluster, and no argument refers to them."))
	}
	return facts
}

func text(name, value string) config.Fact {
	if value == "" {
		return config.Fact{Name: name}
	}
	return config.TextOf(value).Named(name)
}

func commented(f config.Fact, comment string) config.Fact {
	f.Origin = &config.Origin{Comment: comment}
	return f
}
