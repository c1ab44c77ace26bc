package change

import (
	"fmt"

	"akswiz/model/cluster"
)

// migration returns the applies and commands that take a live cluster to overlay, to Cilium and to
// ACNS, as far as the new configuration asks for them. Azure takes each only as a step of its own.
func (p *pair) migration() []string {
	toOverlay, toCilium := p.movesToOverlay() == Yes, p.movesToCilium() == Yes
	if !toOverlay && !toCilium || toOverlay && p.was(cluster.PodSubnet).IsSet() || !p.now(cluster.Plugin).Is("azure") {
		return nil
	}
	var steps []string
	needed := fromCalicoInPlace
	if toOverlay {
		needed = overlayInPlace
	}
	if p.after.ByAzureRM() && p.releases.AllBefore(needed) {
		steps = append(steps, fmt.Sprintf("With the cluster's arguments as they were, move to azurerm %s or later: terraform init -upgrade", needed))
	}
	if toOverlay {
		steps = append(steps, p.stepsToOverlay()...)
	}
	if toCilium {
		steps = append(steps, p.stepsToCilium()...)
	} else if engine := p.now(cluster.NetworkPolicy); engine.Is("azure", "calico") {
		steps = append(steps, "Install the policy engine: "+az(p.before, "update", "--network-policy", engine.Literal))
	}
	if p.now(cluster.ACNS).IsSet() && !p.same(cluster.ACNS) {
		return append(steps, "Apply the rest of this edit, with advanced_networking.")
	}
	return append(steps, "Apply the rest of this edit, if any is left.")
}

func (p *pair) migratingIfRefused(effect Effect) Effect {
	if effect.Refused == No {
		return effect
	}
	return effect.by(p.migration()...)
}

func (p *pair) stepsToOverlay() []string {
	var steps []string
	if p.lacksIdentityToLeaveKubenet() != No {
		steps = append(steps, "Switch to a user-assigned identity that has Network Contributor on the node subnet and its route table, and apply.")
	}
	if p.was(cluster.NetworkPolicy).Is("azure", "calico") {
		steps = append(steps, p.uninstallEngine(), "Delete the network_policy line.")
	}
	if p.was(cluster.Plugin).Is("kubenet") {
		return append(steps, `Set only network_plugin = "azure" and network_plugin_mode = "overlay", leave pod_cidr as it is, and apply. This reimages every node.`)
	}
	return append(steps, `Set only network_plugin_mode = "overlay" and a pod_cidr outside the VNet and the service range, and apply. This reimages every node.`)
}

func (p *pair) stepsToCilium() []string {
	var steps []string
	if p.hasWindows() != No {
		steps = append(steps, "Remove the Windows node pools, and apply.")
	}
	if p.was(cluster.Provisioning).Is("Auto") {
		steps = append(steps, `Remove the auto-provisioned nodes, set node_provisioning_profile.mode = "Manual" for the time of the move, and apply.`)
	}
	if p.was(cluster.NetworkPolicy).IsSet() {
		steps = append(steps, "Review the ipBlock rules of your network policies: Cilium matches no pod or node address with them.")
	}
	if p.policyUnsent() == No {
		return append(steps, `Set only network_data_plane and network_policy, both to "cilium", and apply. This reimages every node.`)
	}
	return append(steps,
		"Move to Cilium, which reimages every node: "+az(p.before, "update", "--network-dataplane", "cilium", "--network-policy", "cilium"),
		`Set network_data_plane and network_policy to "cilium" before the next plan, which would otherwise replace the cluster.`)
}

func (p *pair) uninstallEngine() string {
	return "Uninstall the policy engine, which reimages every node and leaves policies unenforced: " + az(p.before, "update", "--network-policy", "none")
}
