package modules

import (
	"strings"

	"akswiz/model/config"
)

// finishAKS applies what Azure/aks derives, and the switches that it has for most blocks.
func finishAKS(r *reading) {
	nameCluster(r)
	readAsMeant(r)
	if r.release.Before(v(10, 0, 0)) {
		r.fill("location", config.RefTo(r.inside("data.azurerm_resource_group.main"), "location"))
	}
	if plane := r.inputs.Get("network_data_plane"); r.folder == v4Folder && !plane.IsUnset() {
		// The variant declares both inputs for the data plane, and passes on only the older.
		older := r.inputs.Get("ebpf_data_plane")
		if older.IsUnset() {
			r.warnIgnored(older, "network_profile.network_data_plane")
		}
		r.put("network_profile.network_data_plane", older)
	}

	scaled := r.body.Get("default_node_pool.auto_scaling_enabled")
	r.onlyIf(scaled, "default_node_pool.min_count", "default_node_pool.max_count")
	r.onlyIf(not(scaled), "default_node_pool.node_count")
	r.onlyIf(either(given(r.inputs.Get("agents_pool_max_surge")), given(r.inputs.Get("agents_pool_undrainable_node_behavior"))),
		"default_node_pool.upgrade_settings")

	hasSubnet := both(config.BoolOf(r.release.Before(v(10, 0, 0))), given(r.inputs.Get("api_server_subnet_id")))
	r.onlyIf(either(given(r.inputs.Get("api_server_authorized_ip_ranges")), r.inputs.Get("api_server_vnet_integration_enabled"), hasSubnet),
		"api_server_access_profile")

	r.onlyIf(given(r.inputs.Get("admin_username")), "linux_profile")
	r.onlyIf(given(r.inputs.Get("windows_profile")), "windows_profile")
	r.switchedBy(r.consult("aci_connector_linux_enabled"), "aci_connector_linux")
	r.switchedBy(r.consult("auto_scaler_profile_enabled"), "auto_scaler_profile")
	r.switchedBy(r.consult("key_vault_secrets_provider_enabled"), "key_vault_secrets_provider")
	r.switchedBy(r.consult("kms_enabled"), "key_management_service")
	r.switchedBy(r.consult("load_balancer_profile_enabled"), "network_profile.load_balancer_profile")
	r.switchedBy(r.consult("storage_profile_enabled"), "storage_profile")
	finishMonitoring(r)
	finishAccess(r)
}

// readAsMeant undoes what two of the module's faults force on a call. Rules report both in the
// module's terms, where the provider's would give advice that the module rejects.
func readAsMeant(r *reading) {
	if !r.inputs.Get("dns_prefix_private_cluster").IsUnset() && r.inputs.Get("prefix").Defaulted {
		r.unset("dns_prefix")
	}
	if mode := r.body.Get("network_profile.network_plugin_mode"); mode.Is("Overlay") && DemandsCapitalOverlay(r.release, r.inputs) {
		mode.Literal = "overlay"
		r.put(mode.Path, mode)
	}
}

// CapitalOverlayReplaces are the releases of azurerm that replace a cluster whose mode is spelled
// "Overlay" on every apply. Earlier ones know no other spelling, and later ones plan an update.
var CapitalOverlayReplaces = config.Releases{From: v(3, 61, 0), Until: v(3, 72, 0)}

// DemandsCapitalOverlay reports that Azure/aks takes these inputs only with the mode spelled "Overlay".
func DemandsCapitalOverlay(release config.Version, inputs config.Fact) bool {
	return !release.Before(v(7, 2, 0)) && release.Before(v(7, 5, 0)) &&
		inputs.Get("ebpf_data_plane").Is("cilium") && inputs.Get("pod_subnet_id").IsUnset()
}

func nameCluster(r *reading) {
	if name := r.body.Get("name"); name.IsUnset() || name.Is("") {
		name = r.inputs.Get("prefix")
		if prefix, known := name.Text(); known || name.IsUnset() {
			name.Presence, name.Shape, name.Literal = config.Set, config.Text, strings.Trim(prefix+"-aks", "-")
		}
		name.Ref = nil
		r.put("name", name)
	}
}

func finishMonitoring(r *reading) {
	workspace := config.RefTo(r.inside("azurerm_log_analytics_workspace.main[0]"), "id")
	r.fill("oms_agent.log_analytics_workspace_id", workspace)
	r.fill("microsoft_defender.log_analytics_workspace_id", workspace)
	r.onlyIf(r.consult("log_analytics_workspace_enabled"), "oms_agent")
	if r.declares("oms_agent_enabled") {
		r.onlyIf(r.consult("oms_agent_enabled"), "oms_agent")
	}
	r.onlyIf(r.consult("microsoft_defender_enabled"), "microsoft_defender")
}

func finishAccess(r *reading) {
	principal := both(not(equals(r.inputs.Get("client_id"), "")), not(equals(r.inputs.Get("client_secret"), "")))
	r.onlyIf(principal, "service_principal")
	r.onlyIf(not(principal), "identity")

	switches := []config.Fact{r.inputs.Get("role_based_access_control_enabled")}
	if r.declares("rbac_aad") {
		if on := r.consult("rbac_aad"); r.folder != v4Folder {
			switches = append(switches, on)
		}
	}
	r.switchedBy(config.BoolOf(true), entra)
	for _, on := range switches {
		if on.IsFalse() {
			r.warnIgnored(on, entra+".admin_group_object_ids", entra+".azure_rbac_enabled")
		}
		r.onlyIf(on, entra)
	}
	if managed := r.inputs.Get("rbac_aad_managed"); managed.IsTrue() {
		r.take("rbac_aad_managed")
	}
	grantSubnets(r)
}

// grantSubnets adds the module's own Network Contributor assignments.
func grantSubnets(r *reading) {
	principal := config.RefTo(r.call.Address, "identity[0].principal_id")
	if ids := r.body.Get("identity.identity_ids"); r.body.Get("identity.type").IsNot("SystemAssigned") {
		principal = config.Fact{Presence: config.Set}
		if first := ids.Items(); len(first) > 0 && first[0].Ref != nil {
			principal = config.RefTo(first[0].Ref.Resource, "principal_id")
		}
	}
	grant := func(input config.Fact, key string, scope config.Fact) {
		body := config.BlockOf(principal.Named("principal_id"), scope.Named("scope"),
			config.TextOf("Network Contributor").Named("role_definition_name"))
		body.Origin = input.Origin
		r.make(config.RoleAssignment, input.Path, key, withChildren(body, func(f config.Fact) config.Fact {
			f.Origin = named(f.Origin, input.Origin, input.Path)
			return f
		}))
	}

	if all := r.take("create_role_assignment_network_contributor"); !all.IsFalse() {
		for _, pool := range r.made {
			for _, subnet := range []config.Path{"vnet_subnet_id", "pod_subnet_id"} {
				if scope := pool.Body.Get(subnet); !scope.IsUnset() {
					grant(all, string(join(pool.Body.Origin.Input, subnet)), scope)
				}
			}
		}
		if scope := r.body.Get("default_node_pool.vnet_subnet_id"); !scope.IsUnset() {
			grant(all, "vnet_subnet", scope)
		}
	}
	listed := r.take("network_contributor_role_assigned_subnet_ids")
	if listed.Shape == config.Opaque && !listed.IsUnset() {
		grant(listed, "", unknown)
	}
	for _, scope := range listed.Children {
		grant(listed, scope.Name, scope)
	}
}
