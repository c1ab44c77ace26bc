package hclgen

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"akswiz/model/address"
	"akswiz/model/answer"
	"akswiz/model/blueprint"
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/question"
	"akswiz/model/region"
	words "akswiz/model/text"
	"akswiz/templates"
)

var guideTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New(guideFile).Funcs(template.FuncMap{
		"code": code,
		"cell": func(s string) string { return strings.ReplaceAll(code(s), "|", `\|`) },
		"word": func(s string) string { return words.ShellQuote(words.Printable(s)) },
	}).Parse(templates.Guide))
})

// guideData is what the template of AKSWIZ.md sees. It holds nothing but what follows from the
// answers' values, so the same answers give the same guide however they came about.
type guideData struct {
	answer.Values
	Layout address.Layout
	Cloud  region.Cloud
	config *config.Config
}

func guide(c *cluster.Cluster) []byte {
	values := c.Intent.Answers
	data := guideData{values, question.Layout(values), region.CloudOf(values.Text(answer.Location)), c.Config}
	var out bytes.Buffer
	if err := guideTemplate().Execute(&out, data); err != nil {
		panic(fmt.Sprintf("the template of %s is wrong: %v", guideFile, err))
	}
	return out.Bytes()
}

// Say returns an answer as one would type it.
func (g guideData) Say(name answer.Name) string { return g.Values[name].String() }

type choice struct{ Name, Value, Meaning string }

// Choices lists the answers that say something.
func (g guideData) Choices() []choice {
	var choices []choice
	for _, q := range question.All() {
		if value := g.Values[q.Name]; !value.IsZero() {
			choices = append(choices, choice{string(q.Name), value.String(), q.Meaning(value)})
		}
	}
	return choices
}

type outlook struct {
	Later string
	Names []string
}

// Outlooks groups the answers by what changing them later does.
func (g guideData) Outlooks() []outlook {
	var outlooks []outlook
	for _, q := range question.All() {
		if _, applies := g.Values[q.Name]; !applies || q.Argument == "" && q.Changing == "" {
			continue
		}
		i := slices.IndexFunc(outlooks, func(o outlook) bool { return o.Later == q.Later() })
		if i < 0 {
			i, outlooks = len(outlooks), append(outlooks, outlook{Later: q.Later()})
		}
		outlooks[i].Names = append(outlooks[i].Names, string(q.Name))
	}
	return outlooks
}

type grant struct{ Principal, Role, Scope, Reason string }

// Grants lists the roles with their scopes spelled out.
func (g guideData) Grants() []grant {
	var grants []grant
	for _, needed := range blueprint.Grants(g.Values) {
		principal := cmp.Or(needed.Group, g.Text(answer.IdentityID))
		if principal == "" {
			principal = g.idOf(g.config.OfType(config.UserIdentity)[0])
		}
		row := grant{principal, string(needed.Role), needed.Scope.Literal, needed.Reason}
		if needed.Scope.Ref != nil {
			row.Scope = g.idOf(g.config.At(needed.Scope.Ref.Resource))
		}
		grants = append(grants, row)
	}
	return grants
}

// Targets lists what must be made before the cluster's identity can be given a role on it.
func (g guideData) Targets() []config.Address {
	var targets []config.Address
	for _, needed := range blueprint.Grants(g.Values) {
		if needed.Group == "" && needed.Scope.Ref != nil {
			targets = append(targets, needed.Scope.Ref.Resource)
		}
	}
	return targets
}

// ResourceProviders lists those that the subscription must have registered.
func (g guideData) ResourceProviders() []string {
	namespaces := []string{"Microsoft.ContainerService", "Microsoft.Compute", "Microsoft.Network"}
	if len(g.config.OfType(config.UserIdentity)) > 0 {
		namespaces = append(namespaces, "Microsoft.ManagedIdentity")
	}
	return namespaces
}

// Subnets returns the parts of the layout that lie in the VNet.
func (g guideData) Subnets() []address.Part {
	return slices.DeleteFunc(slices.Clone(g.Layout.Parts), func(p address.Part) bool { return p.Use == address.PodRange })
}

// Need returns the prefix length that a subnet needs.
func (g guideData) Need(use address.Use) int { return question.Demand(g.Values).Bits(use) }

// idOf predicts the ID of a resource that is made here.
func (g guideData) idOf(r *config.Resource) string {
	argument := func(path config.Path) string { return r.Body.Get(path).Literal }
	id := cluster.ID{
		Type: r.Type, Subscription: cmp.Or(g.Text(answer.SubscriptionID), "SUBSCRIPTION"),
		Group: argument("resource_group_name"), VNet: argument("virtual_network_name"), Name: argument("name"),
	}
	return id.String()
}

// ZoneSubscription returns the subscription of the private DNS zone, if one is given by its ID.
func (g guideData) ZoneSubscription() string {
	id, _ := cluster.ParseID(g.Text(answer.PrivateDNSZone))
	return id.Subscription
}

// Sources names the subnets from which traffic leaves, by their ranges where those are known.
func (g guideData) Sources() []string {
	return slices.DeleteFunc([]string{
		cmp.Or(g.Text(answer.NodeSubnetCIDR), g.Text(answer.NodeSubnetID)),
		cmp.Or(g.Text(answer.PodSubnetCIDR), g.Text(answer.PodSubnetID)),
	}, func(source string) bool { return source == "" })
}

// code sets users' text as a Markdown code span, inside which nothing is markup.
func code(s string) string {
	s, fence := words.Printable(s), "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		s = " " + s + " "
	}
	return fence + s + fence
}
