package rules

import (
	"akswiz/model/address"
	"akswiz/model/cluster"
	"akswiz/model/config"
)

var identityRules = []*Rule{
	{
		ID: "identity-exactly-one", Severity: Error, Stage: AtValidate,
		Summary: "A cluster has either a managed identity or a service principal.",
		Why:     "It needs one of them to manage load balancers and disks. A managed identity has no secret that expires.",
		Source:  providerSchema,
		Check: func(c *cluster.Cluster) []Finding {
			identity, principal := c.Raw(cluster.Identity), c.Raw(cluster.ServicePrincipal)
			switch {
			case !c.ByAzureRM():
			case identity.IsSet() && principal.IsSet():
				return about(principal, identity).say("The cluster has both an identity and a service_principal.").fix("Remove service_principal.")
			case identity.IsUnset() && principal.IsUnset():
				return about(identity).say("The cluster has neither an identity nor a service_principal.").fix(`Add identity { type = "SystemAssigned" }.`)
			}
			return nil
		},
	},
	{
		ID: "identity-ids-mismatch", Severity: Error, Stage: AtApply,
		Summary: "A user-assigned identity takes one ID, a system-assigned one none.",
		Why:     "The control plane has exactly one identity. The provider refuses identity_ids with SystemAssigned, and Azure refuses any number but one with UserAssigned.",
		Source:  aksDocs + "use-managed-identity",
		Check: func(c *cluster.Cluster) []Finding {
			kind, ids := c.Get(cluster.IdentityType), c.Get(cluster.IdentityIDs)
			switch {
			case kind.Is("SystemAssigned") && len(ids.Children) > 0:
				return about(ids, kind).say(`The identity is "SystemAssigned", but identity_ids is %s.`, ids).fix(`Set the type to "UserAssigned", or remove identity_ids.`)
			case kind.Is("UserAssigned") && (ids.IsUnset() || len(ids.Children) > 1):
				return about(ids, kind).at(AtAzure).say(`The identity is "UserAssigned", but identity_ids is %s.`, ids).fix("Give the ID of exactly one identity.")
			}
			return nil
		},
	},
	{
		ID: "feature-needs-user-identity", Severity: Error, Stage: AtAzure,
		Summary: "Some features need a user-assigned identity.",
		Why:     "A kubelet identity, a KMS key and kubenet's use of your route table all need roles while the cluster is created. A system-assigned identity does not exist until then.",
		Source:  aksDocs + "configure-kubenet",
		Check: func(c *cluster.Cluster) []Finding {
			const fix = "Use a user-assigned identity, and grant its roles before the cluster is created."
			kind := c.Get(cluster.IdentityType)
			if !kind.Is("SystemAssigned") {
				return nil
			}
			if kubelet := c.Get("kubelet_identity.user_assigned_identity_id"); kubelet.IsSet() {
				return about(kind, kubelet).at(AtValidate).say(`The cluster has a kubelet_identity, but its own identity is "SystemAssigned".`).fix(fix)
			}
			if kms := c.Raw("key_management_service"); kms.IsSet() {
				return about(kind, kms).say(`The cluster has a key_management_service, but its identity is "SystemAssigned".`).fix(fix)
			}
			if table := kubenetRouteTable(c); table.ID.IsSet() {
				// Associated after the cluster, the table replaces the one that AKS made, and nothing is refused.
				later := table.Association != nil && !c.Config.Awaits(c.Resource, table.Association) && c.Config.Awaits(table.Association, c.Resource)
				if !later {
					return about(kind, table.ID).and(c.Mode().Facts...).say(`kubenet writes to the subnet's route table, but the cluster's identity is "SystemAssigned".`).fix(fix)
				}
			}
			return nil
		},
	},
	{
		ID: "own-vnet-needs-network-role", Severity: Warning, Stage: OnLiveCluster,
		Summary: "In your own VNet, the identity needs Network Contributor.",
		Why:     "The Azure CLI grants this role silently, and Terraform does not: the cluster is created, and internal load balancers fail later. On the API server's subnet and on kubenet's route table it is needed during creation. A role granted in another configuration cannot be seen.",
		Source:  cniOverview,
		Check: func(c *cluster.Cluster) []Finding {
			n := c.Network()
			if n.Nodes == nil || c.Intent.RolesElsewhere.IsTrue() {
				return nil
			}
			onNodes, findings := networkRole(c, n.Nodes.ID, n.Nodes.ID, "node subnet")
			if len(findings) > 0 {
				return findings
			}
			if n.API != nil {
				onAPI, findings := networkRole(c, n.API.ID, n.API.ID, "API server's subnet")
				if len(findings) > 0 {
					return findings
				}
				if c.Principal() == c.Resource {
					return about(c.Get(cluster.IdentityType), n.API.ID).at(AtAzure).
						say(`The API server's subnet needs a role during creation, which a "SystemAssigned" identity cannot have yet.`).
						fix("Use a user-assigned identity, and list its role assignments in depends_on.")
				}
				return notAwaited(c, n.API.ID, onNodes, onAPI)
			}
			if table := kubenetRouteTable(c); table.ID.IsSet() && c.Principal() != c.Resource {
				onTable, findings := networkRole(c, n.Nodes.ID, table.ID, "node subnet's route table")
				return append(findings, notAwaited(c, table.ID, onTable)...)
			}
			return nil
		},
	},
	{
		ID: "workload-identity-needs-oidc", Severity: Error, Stage: AtApply,
		Summary: "Workload identity needs the OIDC issuer.",
		Why:     "Entra trusts a pod's token because the issuer signed it. Before 5.0 the provider takes an omitted oidc_issuer_enabled as false, even where Azure would default it to on.",
		Source:  aksDocs + "workload-identity-deploy-cluster",
		Check: func(c *cluster.Cluster) []Finding {
			workload, issuer := c.Get(cluster.WorkloadIdentity), c.Get(cluster.OIDCIssuer)
			// The default differs between releases, and some admitted release has the old one.
			onlySome := issuer.Presence == config.Unknown && c.Raw(cluster.OIDCIssuer).IsUnset()
			if !workload.IsTrue() || !issuer.IsFalse() && !onlySome {
				return nil
			}
			return about(issuer, workload).warningIf(onlySome || !c.ByAzureRM() && issuer.IsUnset()).
				say("Workload identity is on, but oidc_issuer_enabled is %s.", c.Raw(cluster.OIDCIssuer)).
				fix("Set oidc_issuer_enabled to true.")
		},
	},
	{
		ID: "entra-block-needs-tenant-or-group", Severity: Error, Stage: AtValidate,
		Summary: "The Entra block needs a tenant or an admin group.",
		Why:     "Since azurerm 4.0 the schema demands one of the two; azure_rbac_enabled alone is not enough.",
		Source:  providerSchema,
		Check: func(c *cluster.Cluster) []Finding {
			block, four := c.Raw(cluster.Entra), config.Version{Major: 4}
			if !block.IsSet() || !c.ByAzureRM() || c.Config.AzureRM.AllBefore(four) || !c.Raw(cluster.Entra+".tenant_id").IsUnset() || !c.Raw(cluster.AdminGroups).IsUnset() {
				return nil
			}
			return about(block).warningIf(!c.Config.AzureRM.AllFrom(four)).
				say("%s has neither tenant_id nor admin_group_object_ids.", cluster.Entra).
				fix("Set tenant_id, for one to data.azurerm_client_config.current.tenant_id.")
		},
	},
	{
		ID: "local-accounts-need-entra", Severity: Error, Stage: AtAzure,
		Summary: "Local accounts can be disabled only with Entra sign-in.",
		Why:     "Otherwise nobody could sign in. Entra sign-in in turn needs Kubernetes RBAC.",
		Source:  aksDocs + "local-accounts",
		Check: func(c *cluster.Cluster) []Finding {
			disabled := c.Get(cluster.LocalAccountsDisabled)
			if !disabled.IsTrue() {
				return nil
			}
			if entra := c.Raw(cluster.Entra); entra.IsUnset() {
				return about(disabled, entra).
					say("Local accounts are disabled, but the cluster has no Entra sign-in.").
					fix("Add %s, with an admin group or a role assignment so that someone can sign in.", cluster.Entra)
			}
			if rbac := c.Get(cluster.KubernetesRBAC); rbac.IsFalse() {
				return about(disabled, rbac).say("Local accounts are disabled, but Kubernetes RBAC is off.").fix("Remove role_based_access_control_enabled = false.")
			}
			return nil
		},
	},
}

// kubenetRouteTable returns the user's route table to which kubenet writes, if there is one.
func kubenetRouteTable(c *cluster.Cluster) cluster.Attachment {
	if nodes := c.Network().Nodes; nodes != nil && c.Mode().Is(address.Kubenet) {
		return c.RouteTable(nodes)
	}
	return cluster.Attachment{}
}

// networkRole returns what may grant Network Contributor on a resource, or a finding about the argument that leads there.
func networkRole(c *cluster.Cluster, argument, id config.Fact, what string) ([]*config.Resource, []Finding) {
	assignments, complete := c.Grants(cluster.NetworkContributor, id)
	if len(assignments) > 0 || !complete {
		return assignments, nil
	}
	return nil, about(argument).and(id).
		say("Nothing here gives the cluster's identity the role %s on the %s.", cluster.NetworkContributor, what).
		fix("Add that role assignment.")
}
