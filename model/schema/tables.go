package schema

import "slices"

const weekdays = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"

// Cluster is azurerm_kubernetes_cluster.
var Cluster = block("",
	plain(`id name location resource_group_name node_resource_group edge_zone tags timeouts kubernetes_version
		dns_prefix dns_prefix_private_cluster private_cluster_enabled private_cluster_public_fqdn_enabled private_dns_zone_id
		azure_policy_enabled cost_analysis_enabled disk_encryption_set_id http_application_routing_enabled
		image_cleaner_enabled image_cleaner_interval_hours local_account_disabled oidc_issuer_enabled
		open_service_mesh_enabled role_based_access_control_enabled run_command_enabled workload_identity_enabled`),
	choice("sku_tier", "Free Standard Premium").losing("Paid", azurerm(3, 51)),
	choice("support_plan", "KubernetesOfficial AKSLongTermSupport"),
	choice("automatic_upgrade_channel", "patch stable rapid node-image").since(azurerm(4, 0)),
	choice("node_os_upgrade_channel", "NodeImage SecurityPatch Unmanaged None").since(azurerm(4, 0)),
	plain("custom_ca_trust_certificates_base64").backIn4(36),
	plain("ai_toolchain_operator_enabled").since(azurerm(4, 48)),

	plain("automatic_channel_upgrade").renamed(4, "automatic_upgrade_channel"),
	plain("node_os_channel_upgrade").renamed(4, "node_os_upgrade_channel"),
	plain("api_server_authorized_ip_ranges").renamed(4, "api_server_access_profile.authorized_ip_ranges"),
	plain("enable_pod_security_policy public_network_access_enabled").until(4),
	plain("private_link_enabled").renamed(3, "private_cluster_enabled"),
	plain("role_based_access_control").replaced(3, "role_based_access_control_enabled"),
	plain("addon_profile").until(3),

	networkProfile,
	block("default_node_pool", anyPool(),
		plain("only_critical_addons_enabled temporary_name_for_rotation"),
		choice("type", "VirtualMachineScaleSets").losing("AvailabilitySet", azurerm(4, 0)),
		workloadRuntime("OCIContainer"),
		plain("node_taints").until(4),
		block("upgrade_settings", anyUpgrade()),
	),
	block("api_server_access_profile",
		plain("authorized_ip_ranges"),
		plain("subnet_id").backIn4(46),
		plain("virtual_network_integration_enabled").since(azurerm(4, 46)),
		plain("vnet_integration_enabled").renamed(4, "virtual_network_integration_enabled"),
	),
	block("identity", choice("type", "SystemAssigned UserAssigned"), plain("identity_ids"), plain("user_assigned_identity_id").replaced(3, "identity_ids")),
	block("service_principal", plain("client_id client_secret")),
	block("kubelet_identity", plain("client_id object_id user_assigned_identity_id")),
	block("azure_active_directory_role_based_access_control",
		plain("admin_group_object_ids azure_rbac_enabled tenant_id"),
		plain("managed client_app_id server_app_id server_app_secret").until(4),
	),
	block("node_provisioning_profile", choice("mode", "Manual Auto"), choice("default_node_pools", "Auto None")).since(azurerm(4, 57)),
	block("bootstrap_profile", choice("artifact_source", "Direct Cache"), plain("container_registry_id")).since(azurerm(4, 44)),
	block("upgrade_override", plain("effective_until force_upgrade_enabled")).since(azurerm(4, 21)),
	block("service_mesh_profile",
		choice("mode", "Istio"),
		plain("external_ingress_gateway_enabled internal_ingress_gateway_enabled"),
		plain("revisions").since(azurerm(4, 0)),
		block("certificate_authority", plain("cert_chain_object_name cert_object_name key_object_name key_vault_id root_cert_object_name")),
	),
	block("auto_scaler_profile",
		plain(`balance_similar_node_groups empty_bulk_delete_max max_graceful_termination_sec max_node_provisioning_time
			max_unready_nodes max_unready_percentage new_pod_scale_up_delay scale_down_delay_after_add scale_down_delay_after_delete
			scale_down_delay_after_failure scale_down_unneeded scale_down_unready scale_down_utilization_threshold scan_interval
			skip_nodes_with_local_storage skip_nodes_with_system_pods`),
		plain("daemonset_eviction_for_empty_nodes_enabled daemonset_eviction_for_occupied_nodes_enabled ignore_daemonsets_utilization_enabled").since(azurerm(4, 8)),
		choice("expander", "least-waste most-pods priority random"),
	),
	block("workload_autoscaler_profile",
		plain("keda_enabled vertical_pod_autoscaler_enabled"),
		plain("vertical_pod_autoscaler_update_mode vertical_pod_autoscaler_controlled_values").until(4),
	),
	block("web_app_routing",
		plain("dns_zone_ids"),
		plain("dns_zone_id").replaced(4, "dns_zone_ids"),
		choice("default_nginx_controller", "AnnotationControlled Internal External None").since(azurerm(4, 36)),
	),
	block("storage_profile",
		plain("blob_driver_enabled disk_driver_enabled file_driver_enabled snapshot_controller_enabled"),
		plain("disk_driver_version").until(4),
	),
	block("maintenance_window", block("allowed", choice("day", weekdays), plain("hours")), block("not_allowed", plain("start end"))),
	schedule("maintenance_window_auto_upgrade"),
	schedule("maintenance_window_node_os"),
	block("aci_connector_linux", plain("subnet_name")),
	block("confidential_computing", plain("sgx_quote_helper_enabled")),
	block("http_proxy_config", plain("http_proxy https_proxy no_proxy trusted_ca")),
	block("ingress_application_gateway", plain("gateway_id gateway_name subnet_cidr subnet_id")),
	block("key_management_service", plain("key_vault_key_id"), choice("key_vault_network_access", "Public Private")),
	block("key_vault_secrets_provider", plain("secret_rotation_enabled secret_rotation_interval")),
	block("linux_profile", plain("admin_username"), block("ssh_key", plain("key_data"))),
	block("windows_profile", plain("admin_password admin_username"), choice("license", "Windows_Server"), block("gmsa", plain("dns_server root_domain"))),
	block("microsoft_defender", plain("log_analytics_workspace_id")),
	block("monitor_metrics", plain("annotations_allowed labels_allowed")),
	block("oms_agent", plain("log_analytics_workspace_id msi_auth_for_monitoring_enabled")),
)[0]

var networkProfile = block("network_profile",
	plain("pod_cidr pod_cidrs service_cidr service_cidrs dns_service_ip"),
	choice("network_plugin", "azure kubenet none"),
	choice("network_plugin_mode", "overlay").losing("Overlay", azurerm(4, 0)),
	choice("network_data_plane", "azure cilium"),
	choice("network_policy", "azure calico cilium").awaiting("none"),
	choice("network_mode", "transparent bridge"),
	choice("ip_versions", "IPv4 IPv6"),
	choice("load_balancer_sku", "standard basic"),
	choice("outbound_type", "loadBalancer userDefinedRouting managedNATGateway userAssignedNATGateway").
		gaining("none", azurerm(4, 44)).awaiting("block managedNATGatewayV2"),
	plain("ebpf_data_plane").renamed(4, "network_data_plane"),
	plain("docker_bridge_cidr outbound_ip_address_ids outbound_ip_prefix_ids").until(4),
	// No release has the policy yet, which is a rule of its own.
	block("advanced_networking", plain("observability_enabled security_enabled"), choice("policy", "FQDN L7 None")).since(azurerm(4, 45)),
	block("load_balancer_profile",
		plain("idle_timeout_in_minutes managed_outbound_ip_count managed_outbound_ipv6_count outbound_ip_address_ids outbound_ip_prefix_ids outbound_ports_allocated"),
		choice("backend_pool_type", "NodeIPConfiguration NodeIP").since(azurerm(4, 8)),
	),
	block("nat_gateway_profile", plain("idle_timeout_in_minutes managed_outbound_ip_count")),
)

// NodePool is azurerm_kubernetes_cluster_node_pool.
var NodePool = block("", anyPool(),
	plain("id kubernetes_cluster_id node_taints spot_max_price timeouts"),
	plain("temporary_name_for_rotation").since(azurerm(4, 16)),
	choice("mode", "System User"),
	choice("os_type", "Linux Windows"),
	choice("priority", "Regular Spot"),
	choice("eviction_policy", "Delete Deallocate"),
	workloadRuntime("OCIContainer WasmWasi"),
	block("upgrade_settings", anyUpgrade(), plain("max_unavailable").since(azurerm(4, 53))),
	block("windows_profile", plain("outbound_nat_enabled")),
)[0]

// anyPool returns what the default pool and the others have in common.
func anyPool() arguments {
	return slices.Concat(
		plain(`name vm_size node_count min_count max_count max_pods zones tags node_labels vnet_subnet_id pod_subnet_id
			orchestrator_version os_disk_size_gb fips_enabled ultra_ssd_enabled snapshot_id host_group_id gpu_instance
			capacity_reservation_group_id proximity_placement_group_id node_public_ip_prefix_id`),
		plain("auto_scaling_enabled node_public_ip_enabled host_encryption_enabled").since(azurerm(4, 0)),
		choice("os_sku", "Ubuntu AzureLinux Windows2019 Windows2022").gaining("Ubuntu2204 AzureLinux3", azurerm(4, 48)).gaining("Ubuntu2404", azurerm(4, 67)).
			losing("Mariner CBLMariner", azurerm(4, 0)).awaiting("AzureContainerLinux Windows2025"),
		choice("os_disk_type", "Managed Ephemeral"),
		choice("kubelet_disk_type", "OS Temporary"),
		choice("scale_down_mode", "Delete Deallocate"),
		choice("gpu_driver", "Install None").since(azurerm(4, 40)),

		plain("enable_auto_scaling").renamed(4, "auto_scaling_enabled"),
		plain("enable_node_public_ip").renamed(4, "node_public_ip_enabled"),
		plain("enable_host_encryption").renamed(4, "host_encryption_enabled"),
		plain("custom_ca_trust_enabled message_of_the_day").until(4),
		plain("availability_zones").renamed(3, "zones"),

		block("kubelet_config",
			plain(`allowed_unsafe_sysctls container_log_max_size_mb cpu_cfs_quota_enabled cpu_cfs_quota_period cpu_manager_policy
				image_gc_high_threshold image_gc_low_threshold pod_max_pid topology_manager_policy`),
			plain("container_log_max_files").since(azurerm(4, 71)),
			plain("container_log_max_line").renamed(5, "container_log_max_files"),
		),
		block("linux_os_config",
			plain("swap_file_size_mb sysctl_config transparent_huge_page_defrag"),
			plain("transparent_huge_page").since(azurerm(4, 36)),
			plain("transparent_huge_page_enabled").renamed(5, "transparent_huge_page"),
		),
		block("node_network_profile", plain("allowed_host_ports application_security_group_ids node_public_ip_tags")),
	)
}

func anyUpgrade() arguments {
	return slices.Concat(
		plain("max_surge drain_timeout_in_minutes node_soak_duration_in_minutes"),
		choice("undrainable_node_behavior", "Cordon Schedule").since(azurerm(4, 53)),
	)
}

func workloadRuntime(values string) arguments {
	return choice("workload_runtime", values).gaining("KataVmIsolation", azurerm(4, 78)).losing("KataMshvVmIsolation", azurerm(4, 0))
}

func schedule(name string) arguments {
	return block(name,
		plain("interval duration day_of_month start_date start_time utc_offset"),
		choice("frequency", "Daily Weekly AbsoluteMonthly RelativeMonthly"),
		choice("day_of_week", weekdays),
		choice("week_index", "First Second Third Fourth Last"),
		block("not_allowed", plain("start end")),
	)
}
