package rules

import (
	"fmt"
	"slices"

	"akswiz/model/cluster"
	"akswiz/model/config"
)

// Where the rules' sources are.
const (
	aksDocs        = "https://learn.microsoft.com/azure/aks/"
	providerRepo   = "https://github.com/hashicorp/terraform-provider-azurerm/"
	providerCode   = providerRepo + "blob/v4.74.0/internal/services/containers/"
	providerSchema = providerCode + "kubernetes_cluster_resource.go"
)

// draft is a finding being written: about(facts).say(message).fix(advice).
type draft struct{ finding Finding }

// about starts a finding from the facts that it depends on, the one to change first.
func about(facts ...config.Fact) *draft { return &draft{Finding{Facts: facts}} }

// and adds further facts.
func (d *draft) and(facts ...config.Fact) *draft {
	for _, f := range facts {
		if !slices.ContainsFunc(d.finding.Facts, func(have config.Fact) bool {
			return have.Path == f.Path && have.Origin == f.Origin && have.Literal == f.Literal
		}) {
			d.finding.Facts = append(d.finding.Facts, f)
		}
	}
	return d
}

// as gives the finding a severity other than its rule's.
func (d *draft) as(severity Severity) *draft {
	d.finding.Severity = severity
	return d
}

// warningIf makes the finding a warning where there is doubt.
func (d *draft) warningIf(doubt bool) *draft {
	if doubt {
		return d.as(Warning)
	}
	return d
}

// at gives the finding a stage other than its rule's.
func (d *draft) at(stage Stage) *draft {
	d.finding.Stage = stage
	return d
}

// editing offers an edit, which may be nil.
func (d *draft) editing(edit *Edit) *draft {
	d.finding.Edit = edit
	return d
}

// say sets the message. A fact that nobody wrote is marked as a default.
func (d *draft) say(format string, args ...any) *draft {
	for i, arg := range args {
		if f, isFact := arg.(config.Fact); isFact && f.Defaulted {
			args[i] = f.String() + " (the default)"
		}
	}
	d.finding.Message = fmt.Sprintf(format, args...)
	return d
}

// fix sets the way out, and ends the draft.
func (d *draft) fix(format string, args ...any) []Finding {
	d.finding.Fix = fmt.Sprintf(format, args...)
	return []Finding{d.finding}
}

// dependsOn stands for the cluster's depends_on, written or not.
func dependsOn(c *cluster.Cluster) config.Fact {
	return config.Fact{Path: "depends_on", Origin: c.Body.Origin}
}

// inFile reports that the cluster was read from a configuration, and not from answers or a plan.
func inFile(c *cluster.Cluster) bool {
	return !c.Intent.FromAnswers() && c.Body.Origin != nil && c.Body.Origin.Range.Start.Line > 0
}

// eachPool makes a rule's check from one that judges a single node pool.
func eachPool(check func(*cluster.Cluster, *cluster.Pool) []Finding) func(*cluster.Cluster) []Finding {
	return func(c *cluster.Cluster) []Finding {
		var findings []Finding
		for _, pool := range c.Pools() {
			findings = append(findings, check(c, pool)...)
		}
		return findings
	}
}
