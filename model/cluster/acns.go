package cluster

import "akswiz/model/config"

// Patch returns the azapi_update_resource that sets the cluster's ACNS policy, or nil.
func (c *Cluster) Patch() *config.Resource {
	for _, r := range c.Config.Resources {
		if r.Type != config.Patch {
			continue
		}
		if id := r.Body.Get("resource_id"); id.Ref != nil && id.Ref.Resource == c.Address && r.Body.Get(PatchedPolicy).IsSet() {
			return r
		}
	}
	return nil
}

// WrittenPolicy returns the ACNS policy as the configuration has it, in the argument or else in
// the patch. Get(ACNSPolicy) adds Azure's default.
func (c *Cluster) WrittenPolicy() config.Fact {
	policy := c.Raw(ACNSPolicy)
	if !policy.IsUnset() {
		return policy
	}
	if patch := c.Patch(); patch != nil {
		policy = patch.Body.Get(PatchedPolicy)
		if patch.Uncertain {
			return unknown(policy)
		}
	}
	return policy
}
