package change

import (
	"fmt"
	"slices"
	"strings"

	"akswiz/model/config"
)

// revision is the step from one configuration to the next. It knows what becomes of each resource.
type revision struct {
	old, next *config.Config
	// earlier and later pair the resources that are one object in state.
	earlier, later map[*config.Resource]*config.Resource
	fates          map[*config.Resource]fate
}

func newRevision(old, next *config.Config) *revision {
	n := len(next.Resources)
	r := &revision{old, next, make(map[*config.Resource]*config.Resource, n), make(map[*config.Resource]*config.Resource, n), map[*config.Resource]fate{}}
	slots := make(map[config.Address]*config.Resource, n)
	for _, resource := range next.Resources {
		slots[slot(resource.Address)] = resource
	}
	for _, resource := range old.Resources {
		if successor := slots[slot(destination(resource.Address, old, next))]; successor != nil {
			r.earlier[successor], r.later[resource] = resource, successor
		}
	}
	return r
}

// fate is what Terraform will plan for a resource beside the cluster. For a data source or a module
// that was not followed, it says whether the results can be relied on to stay.
type fate uint8

const (
	kept fate = iota
	retagged
	altered
	doubtful
	recreated
	created
)

// identifying names what no azurerm resource can change in place.
var identifying = []string{"name", "resource_group_name", "location"}

// replacing lists every further argument that replaces a resource, for the types where that is known.
var replacing = map[config.Type][]string{
	config.ResourceGroup:              nil,
	config.VirtualNetwork:             {"edge_zone"},
	config.Subnet:                     {"virtual_network_name"},
	config.UserIdentity:               nil,
	config.PrivateDNSZone:             {"soa_record"},
	config.RouteTable:                 nil,
	config.RouteTableAssociation:      {"subnet_id", "route_table_id"},
	config.NATGatewayAssociation:      {"subnet_id", "nat_gateway_id"},
	"azurerm_log_analytics_workspace": nil,
	"azurerm_disk_encryption_set":     {"encryption_type"},
	"terraform_data":                  {"triggers_replace"},
	"null_resource":                   {"triggers"},
}

// fateOf judges a resource of the new configuration.
func (r *revision) fateOf(resource *config.Resource) fate {
	f, seen := r.fates[resource]
	if !seen {
		r.fates[resource] = kept // Ends a cycle, which Terraform would refuse.
		f = r.judge(r.earlier[resource], resource)
		r.fates[resource] = f
	}
	return f
}

func (r *revision) judge(old, next *config.Resource) fate {
	switch {
	case old == nil && next.Kind == config.Managed && !isAmong(r.next.Imports, next.Address):
		return created
	case old == nil, r.compare(old.Instances, next.Instances) != alike, !sameCall(old.Call, next.Call), next.Kind == config.DataSource && r.defers(next):
		return doubtful
	case next.Kind != config.Managed && mayAskAzure(next) && r.compareSubscriptions(old, next) != alike:
		return doubtful
	}
	f := kept
	for _, name := range names(old.Body, next.Body) {
		if next.Lifecycle.IgnoreAll || slices.Contains(next.Lifecycle.IgnoreChanges, config.Path(name)) {
			continue
		}
		from, to := field(old.Body, name), field(next.Body, name)
		if name == "location" {
			from, to = asRegion(resolve(r.old, from)), asRegion(resolve(r.next, to))
		}
		if d := r.compare(from, to); d != alike {
			f = max(f, fateBy(next, name, d))
		}
	}
	switch triggered, _ := r.triggered(next); triggered {
	case Yes:
		return recreated
	case Maybe:
		return max(f, doubtful)
	}
	return f
}

// fateBy is what one changed argument does to a resource.
func fateBy(resource *config.Resource, name string, d difference) fate {
	further, known := replacing[resource.Type]
	replaces := slices.Contains(further, name) || strings.HasPrefix(string(resource.Type), "random_") ||
		strings.HasPrefix(string(resource.Type), "azurerm_") && slices.Contains(identifying, name)
	switch {
	case name == "tags" && resource.Kind != config.DataSource:
		return retagged
	case resource.Kind != config.Managed:
		return doubtful
	case replaces && d.likeness != unclear:
		return recreated
	case known && !replaces:
		return altered
	}
	return doubtful
}

func mayAskAzure(r *config.Resource) bool {
	return r.Kind == config.ModuleCall || strings.HasPrefix(string(r.Type), "azurerm_")
}

func sameCall(a, b *config.Call) bool {
	return a == nil || b == nil || a.Source == b.Source && a.Releases.From == b.Releases.From && a.Releases.Until == b.Releases.Until
}

// defers reports that a data source waits for a resource that changes. Terraform then reads it
// during apply, and plans as if all its results were new. A value that comes through a module's
// variable makes it wait for nothing.
func (r *revision) defers(data *config.Resource) bool {
	ordered := slices.ContainsFunc(r.next.Resources, func(around *config.Resource) bool {
		return len(around.DependsOn) > 0 && isUnder(config.Path(data.Block), config.Path(around.Block))
	})
	return slices.ContainsFunc(r.next.Resources, func(needed *config.Resource) bool {
		if needed.Kind == config.DataSource || needed.Call != nil && needed.Call.Followed {
			return false
		}
		waits := ordered && r.next.Awaits(data, needed) ||
			needed.Kind == config.Managed && moduleOf(needed) == moduleOf(data) && slices.Contains(data.Needs, needed.Block)
		return waits && r.fateOf(needed) != kept
	})
}

// moduleOf returns what comes before a resource's type in the address of its block.
func moduleOf(r *config.Resource) string {
	module := string(parent(parent(config.Path("." + r.Block))))
	if r.Kind == config.DataSource {
		return strings.TrimSuffix(module, ".data")
	}
	return module
}

// triggered says whether replace_triggered_by replaces a resource, and by which of its entries.
func (r *revision) triggered(resource *config.Resource) (verdict Verdict, by config.Ref) {
	for _, trigger := range resource.Lifecycle.ReplaceTriggeredBy {
		for _, target := range r.next.Resources {
			if target.Address != trigger.Resource && target.Block != trigger.Resource {
				continue
			}
			if fires := r.fires(target, trigger.Attribute); fires > verdict {
				verdict, by = fires, trigger
			}
		}
	}
	return verdict, by
}

// fires says whether the plan changes a resource that exists, or that attribute of it.
func (r *revision) fires(target *config.Resource, attribute string) Verdict {
	f := r.fateOf(target)
	if f == kept || f == created {
		return No
	}
	from, to := r.earlier[target].Body, target.Body
	if target.Type == "terraform_data" && attribute == "output" {
		attribute = "input"
	}
	if attribute != "" {
		name := config.Path(attribute[:strings.IndexAny(attribute+".", ".[")])
		if from, to = from.Get(name), to.Get(name); to.IsUnset() && from.IsUnset() {
			return max(whether(f == recreated), min(Maybe, whether(f == doubtful)))
		}
	}
	switch r.compare(from, to).likeness {
	case equal:
		return whether(f == recreated && attribute == "")
	case unclear:
		return Maybe
	}
	return Yes
}

// compareReference compares a fact with a reference, where the fate of its target decides.
func (r *revision) compareReference(from, to config.Fact) (d difference, decided bool) {
	target := r.next.At(to.Ref.Resource)
	if target == nil {
		return alike, from.Ref != nil && *from.Ref == *to.Ref
	}
	f := r.fateOf(target)
	if f == created || f == recreated {
		verb := map[fate]string{created: "created", recreated: "replaced"}[f]
		return difference{pending, fmt.Sprintf("%s is %s, so the value is known only after apply.", target.Address, verb)}, true
	}
	if f == doubtful && target.Kind == config.DataSource && r.defers(target) {
		return r.doubt(target), true
	}
	if from.Ref == nil || from.Ref.Attribute != to.Ref.Attribute {
		return alike, false
	}
	source := r.old.At(from.Ref.Resource)
	switch {
	case source == nil:
		return alike, false
	case source != r.earlier[target] && source.Kind == config.DataSource && target.Kind == config.DataSource && source.Type == target.Type &&
		from.Ref.Suffix == to.Ref.Suffix && r.judge(source, target) == kept:
		// A lookup is no object in state, so its address means nothing.
		return alike, true
	case source != r.earlier[target]:
		if r.compareSubscriptions(source, target) != alike {
			return r.doubt(target), true
		}
		_, comparable := idOf(r.next, to)
		return unlike, !comparable && source.Kind == config.Managed && target.Kind == config.Managed && source.Type == target.Type
	case from.Ref.Suffix != to.Ref.Suffix:
		return unlike, true
	case f == doubtful, f == altered && !strings.HasSuffix("_"+to.Ref.Attribute, "_id"):
		_, comparable := idOf(r.next, to)
		return r.doubt(target), target.Kind != config.DataSource || !comparable || r.compareSubscriptions(source, target) != alike
	}
	return alike, true
}

// compareBlock says whether an unchanged expression that reads a block keeps its value.
func (r *revision) compareBlock(block config.Address) difference {
	for _, resource := range r.next.Resources {
		if resource.Block == block && r.fateOf(resource) > retagged {
			return r.doubt(resource)
		}
	}
	for _, resource := range r.old.Resources {
		if resource.Block == block && r.later[resource] == nil {
			return r.doubt(resource)
		}
	}
	return alike
}

func (r *revision) doubt(resource *config.Resource) difference {
	if resource.Kind == config.DataSource && r.defers(resource) {
		return difference{unclear, fmt.Sprintf("It comes from %s, which waits for a resource that changes. "+
			"Terraform may read it only during apply, and then plans as if the value were new.", resource.Address)}
	}
	return difference{unclear, fmt.Sprintf("It comes from %s, which changes.", resource.Address)}
}
