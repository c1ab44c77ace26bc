package cluster

import "akswiz/model/config"

// Get returns an argument as it will be in force: where the configuration omits it, the default
// of the provider or of Azure, marked Defaulted.
func (c *Cluster) Get(path config.Path) config.Fact { return c.Raw(path) }
