package cluster

import (
	"slices"
	"strings"

	"akswiz/model/config"
)

// Role is a built-in Azure role.
type Role string

// The roles that a cluster's identity needs.
const (
	NetworkContributor Role = "Network Contributor"
	ZoneContributor    Role = "Private DNS Zone Contributor"
)

// powerless starts the names of built-in roles that are often granted near a cluster, and give no
// right on a network or a private zone. Any other role may be broader, or a custom one.
var powerless = []string{"Reader", "Acr", "Managed Identity ", "DNS Zone Contributor", "Key Vault ", "Storage ", "Monitoring ", "Azure Kubernetes Service RBAC "}

// CustomZone returns the name of the private DNS zone, if the cluster is given one by its ID.
func (c *Cluster) CustomZone() (name config.Fact, custom bool) {
	id := c.Get(PrivateDNSZone)
	if c.typeOf(id) != config.PrivateDNSZone {
		return config.Fact{}, false
	}
	return c.nameOf(id), true
}

// Principal returns what holds the control plane's identity: the cluster itself, or a user-assigned
// identity that is created or looked up here. Otherwise it is nil.
func (c *Cluster) Principal() *config.Resource {
	kind, ids := c.Get(IdentityType), c.Get(IdentityIDs).Children
	switch {
	case kind.Is("SystemAssigned"):
		return c.Resource
	case kind.Is("UserAssigned") && len(ids) == 1:
		return c.Target(ids[0])
	}
	return nil
}

// Grants returns the assignments that may give the cluster's identity a role on the resource with
// that ID. It reports complete where no other can: the identity is new, and is handed to nothing unread.
func (c *Cluster) Grants(role Role, id config.Fact) (assignments []*config.Resource, complete bool) {
	principal := c.Principal()
	if principal == nil {
		return nil, false
	}
	for _, r := range c.Config.OfType(config.RoleAssignment) {
		if c.mayBe(r.Body.Get("principal_id"), principal) && mayInclude(r.Body.Get("role_definition_name"), role) && c.mayCover(r.Body.Get("scope"), id) {
			assignments = append(assignments, r)
		}
	}
	return assignments, made(principal) && !c.handedOn(principal)
}

// mayBe reports that a principal_id may be that of the principal, or of a group that holds it.
func (c *Cluster) mayBe(id config.Fact, principal *config.Resource) bool {
	if id.Ref == nil {
		return true
	}
	if id.Ref.Resource == principal.Address {
		return !strings.Contains(id.Ref.Attribute, "kubelet") && !strings.HasSuffix(id.Ref.Attribute, "client_id")
	}
	other := c.Config.At(id.Ref.Resource)
	return other == nil || other.Type != config.ClientConfig && (!made(other) || other.Type != config.UserIdentity && other.Type != config.KubernetesCluster)
}

func mayInclude(name config.Fact, role Role) bool {
	if name.Is(string(ZoneContributor)) {
		return role == ZoneContributor
	}
	return !slices.ContainsFunc(powerless, func(start string) bool { return strings.HasPrefix(name.Literal, start) })
}

// mayCover reports that a scope may be the resource with that ID, or hold it.
func (c *Cluster) mayCover(scope, id config.Fact) bool {
	if same(scope, id) {
		return true
	}
	switch c.typeOf(scope) {
	case "", config.ResourceGroup, "azurerm_subscription", "azurerm_management_group":
		return true
	case config.VirtualNetwork:
		if kind := c.typeOf(id); kind != "" && kind != config.Subnet {
			return false
		}
		vnet, subnet := c.Target(scope), c.subnet(id, config.Fact{})
		return vnet == nil || subnet == nil || !vnetFrom(vnet).IsNot(subnet.VNet)
	}
	return !c.distinct(scope, id)
}
