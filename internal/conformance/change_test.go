//go:build conformance

package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"akswiz/internal/cli"
	"akswiz/internal/edittest"
)

// family holds variants of one topic, in the settings of edittest. Each is edited into every other.
type family struct {
	name     string
	common   []string
	variants [][]string
}

const (
	observability = `net.advanced_networking.observability_enabled = true`
	publicFQDN    = `private_cluster_public_fqdn_enabled = true`
)

var families = []family{
	{"network", []string{"own-subnet"}, [][]string{
		{},
		{"kubenet"},
		{"kubenet", `net.network_policy = "calico"`, `net.pod_cidr = "10.200.0.0/16"`},
		{"overlay"},
		{"overlay", "cilium", `net.pod_cidr = "10.200.0.0/16"`},
		{"overlay", `net.network_policy = "calico"`, `net.pod_cidrs = ["10.244.0.0/16"]`},
		{`net.network_policy = "azure"`},
		{"cilium"},
		{`net.network_data_plane = "cilium"`, `pool.pod_subnet_id = "VNET/subnets/pods"`},
		{`net.network_plugin = "none"`},
		{`net.outbound_type = "userDefinedRouting"`, `net.service_cidr = "10.9.0.0/16"`, `net.dns_service_ip = "10.9.0.10"`},
	}},
	{"acns", []string{"overlay"}, [][]string{
		{},
		{observability},
		{"cilium"},
		{"cilium", "security"},
		{"cilium", "security", observability},
	}},
	{"dns", []string{"own-identity"}, [][]string{
		{},
		{`api_server_access_profile.authorized_ip_ranges = ["203.0.113.0/24"]`},
		{"private"},
		{"private", publicFQDN, `private_dns_zone_id = "System"`},
		{"private", publicFQDN, `private_dns_zone_id = "None"`},
		{"private", `private_dns_zone_id = "GROUP/providers/Microsoft.Network/privateDnsZones/privatelink.westeurope.azmk8s.io"`},
	}},
	{"pool", nil, [][]string{
		{},
		{`pool.vm_size = "Standard_D8ds_v5"`, `pool.node_count = 3`},
		{`pool.zones = ["1", "2"]`},
		{`pool.name = "other"`},
		{`pool.upgrade_settings.drain_timeout_in_minutes = 20`},
		{`pool.upgrade_settings.undrainable_node_behavior = "Cordon"`},
		{`pool.node_labels = { role = "system" }`},
		{`pool.gpu_instance = "MIG1g"`},
	}},
}

// orderedPairs edits each variant of a family into each of the others.
func orderedPairs() []edittest.Edit {
	var edits []edittest.Edit
	for _, f := range families {
		for i, old := range f.variants {
			for j, next := range f.variants {
				if i != j {
					title := fmt.Sprintf("%s: %s to %s", f.name, old, next)
					edits = append(edits, edittest.Edit{Title: title, Old: slices.Concat(f.common, old), New: slices.Concat(f.common, next)})
				}
			}
		}
	}
	return edits
}

func TestDiffPredictsThePlan(t *testing.T) {
	t.Parallel()
	edits := orderedPairs()
	pairs := len(edits)
	for _, edit := range edittest.All() {
		if !edit.Offline && !strings.Contains(edit.Want, "unknown") {
			edits = append(edits, edit)
		}
	}
	before, after := map[string]root{}, map[string]root{}
	for i, edit := range edits {
		name := fmt.Sprint("edit", i)
		before[name] = root{"main.tf": edittest.Terraform(name, edit.Old)}
		after[name] = root{"main.tf": edittest.Terraform(name, edit.New)}
	}
	b := newBatch(t)
	applied, planned := b.apply(before), b.plan(after)

	tally := map[action]int{}
	for i, edit := range edits {
		name := fmt.Sprint("edit", i)
		if errors := slices.Concat(applied[name].errors, planned[name].errors); len(errors) > 0 {
			t.Errorf("%s: %s", edit.Title, errors)
			continue
		}
		want := maps.Clone(planned[name].actions)
		maps.DeleteFunc(want, func(address string, a action) bool {
			return a == "move" || !strings.HasPrefix(address, "azurerm_kubernetes_cluster.")
		})
		if got := predicted(t, before[name], after[name]); !maps.Equal(got, want) {
			t.Errorf("%s: diff predicts %v, terraform plans %v", edit.Title, got, want)
		}
		tally[want[clusterAddress]]++
	}
	t.Logf("%d ordered pairs and %d single edits; by plan: %v", pairs, len(edits)-pairs, tally)
}

// predicted runs akswiz diff, and returns the actions as an outcome holds them.
func predicted(t *testing.T, before, after root) map[string]action {
	t.Helper()
	old, next := filepath.Join(t.TempDir(), "old"), filepath.Join(t.TempDir(), "new")
	before.write(t, old)
	after.write(t, next)
	var stdout, stderr bytes.Buffer
	if code := cli.Run([]string{"diff", "--format", "json", old, next}, nil, &stdout, &stderr); code != 0 {
		t.Fatalf("akswiz diff: exit code %d\n%s", code, &stderr)
	}
	var report struct {
		Clusters []struct{ Address, Action string }
	}
	must(t, json.Unmarshal(stdout.Bytes(), &report))
	actions := map[string]action{}
	for _, c := range report.Clusters {
		if c.Action != "none" {
			actions[c.Address] = action(strings.Replace(c.Action, "in-place", "update", 1))
		}
	}
	return actions
}
