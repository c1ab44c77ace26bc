package modules

import (
	"strings"

	"akswiz/model/config"
)

// The Azure Verified Module's values that are not the provider's, each read and written.

const existingGroup config.Address = "data.azurerm_resource_group.this"

// readParentID returns the name of the resource group with that ID.
func readParentID(r *reading, id config.Fact) config.Fact {
	name := id
	if text, known := id.Text(); known {
		if steps := strings.Split(strings.TrimSuffix(text, "/"), "/"); len(steps) == 5 && strings.EqualFold(steps[3], "resourceGroups") {
			name.Literal, name.Ref = steps[4], nil
			r.subscription = name
			r.subscription.Literal = steps[2]
		}
		return name
	}
	if id.Ref == nil || id.Ref.Attribute != "id" {
		return name
	}
	if group := r.config.At(id.Ref.Resource); group != nil && group.Kind != config.ModuleCall {
		name = group.Body.Get("name")
		name.Ref = &config.Ref{Resource: group.Address, Attribute: "name"}
		name.Origin = id.Origin
	}
	return name
}

// writeParentID returns the ID of the resource group with that name, and looks up one that is not made here.
func writeParentID(w *writing, name config.Fact) config.Fact {
	id := config.RefTo(existingGroup, "id")
	id.Origin = name.Origin
	if name.Ref != nil {
		id.Ref.Resource = name.Ref.Resource
		return id
	}
	w.needed = append(w.needed, &config.Resource{
		Kind: config.DataSource, Type: config.ResourceGroup, Address: existingGroup, Block: existingGroup,
		Body: config.BlockOf(name.Named("name")),
	})
	return id
}

// readSystemAssigned returns the identity's type, which follows from the switch and the list of identities.
func readSystemAssigned(r *reading, system config.Fact) config.Fact {
	ids := r.inputs.Get("managed_identities.user_assigned_resource_ids")
	user := decide(len(ids.Children) > 0, ids.IsUnset() || isEmpty(ids))
	var kinds []string
	if system.IsTrue() {
		kinds = append(kinds, "SystemAssigned")
	}
	if user.IsTrue() {
		kinds = append(kinds, "UserAssigned")
	}
	kind := config.TextOf(strings.Join(kinds, ", "))
	switch {
	case !system.IsKnown():
		return system
	case !user.IsKnown():
		return erased(ids, config.Unknown)
	case len(kinds) == 0:
		kind = config.Fact{}
	case system.IsFalse():
		system = ids
	}
	kind.Defaulted, kind.Origin = system.Defaulted, system.Origin
	return kind
}

func writeSystemAssigned(_ *writing, kind config.Fact) config.Fact {
	if !kind.Is("SystemAssigned") {
		return config.Fact{}
	}
	system := config.BoolOf(true)
	system.Origin = kind.Origin
	return system
}

// finishIdentity drops an empty list of identities, and with it an identity that has no type.
func finishIdentity(r *reading) {
	r.onlyIf(config.BoolOf(!isEmpty(r.body.Get("identity.identity_ids"))), "identity.identity_ids")
	r.onlyIf(config.BoolOf(!r.body.Get("identity.type").IsUnset()), "identity")
}

// readNone unsets a value that is "none", which the provider says by leaving the argument out.
func readNone(r *reading, f config.Fact) config.Fact {
	if f.Is("none") {
		r.cleared = append(r.cleared, f.Path)
		return erased(f, config.Unset)
	}
	return f
}

// orElse writes a value for an argument that is left out.
func orElse(value config.Fact) func(*writing, config.Fact) config.Fact {
	return func(_ *writing, f config.Fact) config.Fact {
		if !f.IsUnset() {
			return f
		}
		spelled := value
		spelled.Origin = f.Origin
		return spelled
	}
}

// writeAuthorizedRanges gives a public cluster an empty list for none. A private one can have no list.
func writeAuthorizedRanges(w *writing, ranges config.Fact) config.Fact {
	if w.inputs.Get("api_server_access_profile.enable_private_cluster").IsTrue() {
		return ranges
	}
	return orElse(config.ListOf())(w, ranges)
}

// withoutComment drops a comment that is about the azurerm provider.
func withoutComment(_ *writing, f config.Fact) config.Fact {
	if f.Origin != nil {
		f.Origin = &config.Origin{Answers: f.Origin.Answers}
	}
	return f
}
