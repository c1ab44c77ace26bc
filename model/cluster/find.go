package cluster

import "akswiz/model/config"

// Find returns the clusters of a configuration.
func Find(cfg *config.Config, intent Intent) []*Cluster {
	var clusters []*Cluster
	for _, r := range cfg.OfType(config.KubernetesCluster) {
		clusters = append(clusters, &Cluster{Resource: r, Config: cfg, Intent: intent})
	}
	return clusters
}

// Module is the call of a public module that a cluster was read from.
type Module struct{}

// ByAzureRM reports that the azurerm provider makes the cluster, so that its schema, its checks and
// its reasons to replace apply.
func (c *Cluster) ByAzureRM() bool { return c.Module == nil }
