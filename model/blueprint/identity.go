package blueprint

import (
	"strings"

	"akswiz/model/address"
	"akswiz/model/answer"
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/question"
)

// Grant is a role that someone needs.
type Grant struct {
	// Label names its resource.
	Label string
	// Group is the object ID of an admin group. Empty means the cluster's identity.
	Group string
	Role  cluster.Role
	// Scope is an ID, or refers to a resource that is made here.
	Scope  config.Fact
	Reason string
}

// Grants lists the roles that the answers call for, whoever assigns them.
func Grants(values answer.Values) []Grant {
	b := &builder{Values: values, cfg: &config.Config{}}
	b.addNetwork()
	b.addEgress()
	return append(b.identityGrants(), b.adminGrants()...)
}

// identityGrants are those of the control plane, each at the narrowest scope that works.
func (b *builder) identityGrants() []Grant {
	var grants []Grant
	network := func(label string, scope config.Fact, reason string) {
		if scope.IsSet() {
			grants = append(grants, Grant{Label: label, Role: cluster.NetworkContributor, Scope: scope, Reason: reason})
		}
	}
	elsewhere := !b.Bool(answer.AssignRoles)
	switch {
	case b.hasOwnZone(), b.Is(answer.PrivateDNSZone, "System") && !b.Is(answer.Network, answer.NewVNet):
		network("vnet", b.vnet, "AKS links the DNS zone to the VNet, and joins nodes to its subnets.")
	case elsewhere && b.Is(answer.Network, answer.NewSubnets):
		network("vnet", b.vnet, "AKS joins nodes to subnets that do not exist before the first apply.")
	default:
		network("node_subnet", b.nodeSubnet, "AKS joins nodes and internal load balancers to the subnet.")
		network("pod_subnet", b.podSubnet, "AKS takes pod addresses from the subnet.")
		network("api_server_subnet", b.apiSubnet, "AKS puts the API server into the subnet.")
	}
	switch {
	case question.Mode(b.Values) == address.Kubenet:
		network("route_table", b.routeTable, "kubenet adds a route for each node.")
	case !elsewhere:
		network("route_table", b.routeTable, "AKS reads the subnet's routes.")
	}
	if b.hasOwnZone() {
		grants = append(grants, Grant{
			Label: "private_dns_zone", Role: cluster.ZoneContributor, Scope: b.said(answer.PrivateDNSZone),
			Reason: "AKS writes the API server's record into the zone.",
		})
	}
	return grants
}

func (b *builder) adminGrants() []Grant {
	var grants []Grant
	scope := config.RefTo(clusterAddress, "id")
	for _, group := range b.Values[answer.AdminGroupIDs].List {
		label := strings.ReplaceAll(group, "-", "_")
		grants = append(grants,
			Grant{"cluster_user_" + label, group, "Azure Kubernetes Service Cluster User Role", scope, "The admins fetch a kubeconfig."},
			Grant{"cluster_admin_" + label, group, "Azure Kubernetes Service RBAC Cluster Admin", scope, "The admins may do anything in Kubernetes."})
	}
	return grants
}

func (b *builder) hasOwnZone() bool { return strings.HasPrefix(b.Text(answer.PrivateDNSZone), "/") }

// addIdentity gives the cluster an identity that exists before it does, wherever roles must.
func (b *builder) addIdentity() {
	grants := b.identityGrants()
	b.identity = b.optional(answer.IdentityID)
	var holder *config.Resource
	switch {
	case len(grants) == 0:
		return
	case b.identity.IsUnset():
		holder = b.add(config.UserIdentity, "this", b.placed("id")...)
		holder.Body = because(holder.Body, "A system-assigned identity would come too late to hold its roles while the cluster is created.")
		b.identity = attribute(holder, "id")
	case b.Bool(answer.AssignRoles):
		holder = b.add(config.UserIdentity, "this",
			idPart(b.identity, func(id cluster.ID) string { return id.Name }).Named("name"),
			idPart(b.identity, func(id cluster.ID) string { return id.Group }).Named("resource_group_name"))
		holder.Kind, holder.Address, holder.Block = config.DataSource, "data."+holder.Address, "data."+holder.Block
	}
	if b.Bool(answer.AssignRoles) {
		for _, grant := range grants {
			b.await(b.assign(grant, attribute(holder, "principal_id"), "ServicePrincipal"))
		}
	}
}

func (b *builder) addAdminRoles() {
	if b.Bool(answer.AssignRoles) {
		for _, grant := range b.adminGrants() {
			b.assign(grant, config.TextOf(grant.Group), "Group")
		}
	}
}

// assign names the principal's type, which spares Azure a look-up that fails for a new identity.
func (b *builder) assign(grant Grant, principal config.Fact, principalType string) *config.Resource {
	r := b.add(config.RoleAssignment, grant.Label,
		grant.Scope.Named("scope"),
		text("role_definition_name", string(grant.Role)),
		principal.Named("principal_id"),
		text("principal_type", principalType))
	r.Body = because(r.Body, grant.Reason)
	return r
}
