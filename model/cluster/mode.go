package cluster

import (
	"slices"

	"akswiz/model/address"
	"akswiz/model/config"
)

// Mode is where a cluster's pods get their addresses, with the facts that decide it.
type Mode struct {
	// Mode is empty where it is not known.
	address.Mode
	Facts []config.Fact
}

// Is reports that the mode is known to be one of these.
func (m *Mode) Is(modes ...address.Mode) bool { return slices.Contains(modes, m.Mode) }

// Mode returns the cluster's address mode.
func (c *Cluster) Mode() *Mode {
	if c.mode == nil {
		c.mode = c.findMode()
	}
	return c.mode
}

func (c *Cluster) findMode() *Mode {
	plugin, mode, podSubnet := c.Get(Plugin), c.Get(PluginMode), c.Get(PodSubnet)
	flat := plugin.Is("azure") && mode.IsUnset()
	switch {
	case plugin.Is("kubenet"):
		return &Mode{address.Kubenet, []config.Fact{plugin}}
	case plugin.Is("none"):
		return &Mode{address.OwnCNI, []config.Fact{plugin}}
	case plugin.Is("azure") && mode.Is("overlay"):
		return &Mode{address.Overlay, []config.Fact{mode, plugin}}
	case flat && podSubnet.IsSet():
		return &Mode{address.PodSubnet, []config.Fact{mode, plugin, podSubnet}}
	case flat && podSubnet.IsUnset():
		return &Mode{address.NodeSubnet, []config.Fact{mode, plugin, podSubnet}}
	}
	return &Mode{}
}

// defaultMaxPods fills in an unset max_pods. For a pod subnet Microsoft's pages say both 110 and
// 250; the larger is the safe one to size by.
func (m *Mode) defaultMaxPods(f config.Fact) config.Fact {
	switch m.Mode {
	case address.Overlay, address.PodSubnet:
		f = defaulted(f, "250")
	case address.Kubenet:
		f = defaulted(f, "110")
	case address.NodeSubnet:
		f = defaulted(f, "30")
	default:
		return unknown(f)
	}
	f.Shape = config.Number
	return f
}
