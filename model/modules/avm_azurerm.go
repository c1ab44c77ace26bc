package modules

import (
	"slices"
	"strings"

	"akswiz/model/config"
)

// avmOnAzureRM is the Azure Verified Module before 0.4.0, when it had mostly the provider's names.
func avmOnAzureRM() *mapping {
	return &mapping{
		resource: "azurerm_kubernetes_cluster.this",
		links: slices.Concat(
			same(`name location resource_group_name api_server_access_profile auto_scaler_profile
				automatic_upgrade_channel azure_active_directory_role_based_access_control azure_policy_enabled
				confidential_computing cost_analysis_enabled default_node_pool disk_encryption_set_id dns_prefix
				dns_prefix_private_cluster edge_zone http_application_routing_enabled http_proxy_config identity
				image_cleaner_enabled image_cleaner_interval_hours ingress_application_gateway key_management_service
				key_vault_secrets_provider kubelet_identity kubernetes_version local_account_disabled maintenance_window
				maintenance_window_auto_upgrade maintenance_window_node_os monitor_metrics network_profile
				oidc_issuer_enabled oms_agent open_service_mesh_enabled private_cluster_enabled
				private_cluster_public_fqdn_enabled private_dns_zone_id role_based_access_control_enabled
				run_command_enabled service_mesh_profile service_principal sku_tier storage_profile support_plan tags
				upgrade_override windows_profile workload_identity_enabled`),
			[]link{
				{"aci_connector_linux_subnet_name", "aci_connector_linux.subnet_name"},
				{"defender_log_analytics_workspace_id", "microsoft_defender.log_analytics_workspace_id"},
				{"linux_profile.admin_username", "linux_profile.admin_username"},
				{"linux_profile.ssh_key", "linux_profile.ssh_key.key_data"},
				{"node_os_channel_upgrade", "node_os_upgrade_channel"},
				{"node_resource_group_name", "node_resource_group"},
				{"windows_profile_password", "windows_profile.admin_password"},
				{"workload_autoscaler_profile.keda_enabled", "workload_autoscaler_profile.keda_enabled"},
				{"workload_autoscaler_profile.vpa_enabled", "workload_autoscaler_profile.vertical_pod_autoscaler_enabled"},
			},
		),
		finish: finishAVMOnAzureRM,
		beside: strings.Fields(`diagnostic_settings enable_telemetry kubernetes_cluster_node_pool_timeouts
			kubernetes_cluster_timeouts lock private_endpoints private_endpoints_manage_dns_zone_group role_assignments`),
		pools: pools{input: "node_pools"},
		outputs: []link{
			{"resource_id", "id"}, {"name", "name"}, {"oidc_issuer_url", "oidc_issuer_url"},
			{"kubelet_identity_id", "kubelet_identity[0].object_id"},
		},
	}
}

func finishAVMOnAzureRM(r *reading) {
	name := r.body.Get("name")
	if suffix, known := r.inputs.Get("cluster_suffix").Text(); known && (suffix == "" || name.Shape == config.Text) {
		r.take("cluster_suffix")
		name.Literal += suffix
		r.put("name", name)
	}
	if !r.declares("identity") {
		r.put("identity.type", readSystemAssigned(r, r.take("managed_identities.system_assigned")))
		r.put("identity.identity_ids", r.take("managed_identities.user_assigned_resource_ids"))
		finishIdentity(r)
	}
	r.onlyIf(not(equals(r.body.Get("node_resource_group"), "")), "node_resource_group")
	r.onlyIf(not(equals(r.body.Get("sku_tier"), "Free")), "cost_analysis_enabled")
	r.onlyIf(given(r.inputs.Get("windows_profile")), "windows_profile")

	private := r.body.Get("private_cluster_enabled")
	r.onlyIf(private, "private_dns_zone_id", "private_cluster_public_fqdn_enabled")
	if r.release.Before(v(0, 2, 0)) {
		for _, prefix := range []config.Path{"dns_prefix", "dns_prefix_private_cluster"} {
			r.onlyIf(config.BoolOf(!r.body.Get(prefix).Is("")), prefix)
			r.fill(prefix, config.RefTo(r.inside(randomPrefix), "result"))
		}
		r.onlyIf(not(private), "dns_prefix")
		r.onlyIf(private, "dns_prefix_private_cluster")
	}
}
