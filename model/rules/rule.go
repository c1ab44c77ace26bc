// Package rules holds every rule about a cluster, once. The wizard dims an option because a rule
// would fire, generate refuses for the same rule, and check reports it.
package rules

import (
	"akswiz/model/cluster"
	"akswiz/model/config"
)

// ID names a rule. Ids are released: one is never renamed or reused.
type ID string

// Severity says how sure and how grave a finding is.
type Severity string

const (
	// Error means that Microsoft or the provider says that it is refused or unsupported.
	Error Severity = "error"
	// Warning means that it works but is retired, risky or drifts; or that no source settles it; or
	// that it depends on today's date or on something outside the configuration.
	Warning Severity = "warning"
	// Note is advice that would fire on most healthy clusters.
	Note Severity = "note"
)

// Stage is when the fault would show without akswiz. It completes "It would fail …".
type Stage string

// A fault that fails at apply does so after a replacement has destroyed the old cluster.
const (
	Never         Stage = ""
	AtValidate    Stage = "at terraform validate"
	AtPlan        Stage = "at terraform plan"
	AtApply       Stage = "during apply, in the provider"
	AtAzure       Stage = "during apply, when Azure refuses it"
	OnLiveCluster Stage = "on the running cluster"
)

// Rule is one thing that must hold.
type Rule struct {
	ID ID
	// Severity and Stage are those of its findings, unless a finding has its own.
	Severity Severity
	Stage    Stage
	// Summary states in one short sentence what must hold. The wizard shows it beside a dimmed option.
	Summary string
	// Why explains it.
	Why string
	// Source is the link that backs it.
	Source string
	// Binding is set where ignore_rules must not switch the rule off, since an answer would be lost.
	Binding bool
	// Check never fires on what is unknown.
	Check func(*cluster.Cluster) []Finding
}

// Finding is one breach of a rule.
type Finding struct {
	Rule     *Rule
	Severity Severity
	Stage    Stage
	// Facts are all that the breach depends on, unset ones too, and the first is the one to change.
	// Their origins decide which answers are blamed and which lines are shown.
	Facts   []config.Fact
	Message string
	Fix     string
	// Edit is set where the fix is certain, and cannot change a live cluster.
	Edit *Edit
}

// Edit corrects a finding's first fact: its value, or the argument's name.
type Edit struct{ Value, Name string }

// Attribute names the argument that the finding is about, as the user wrote it.
func (f Finding) Attribute() config.Path {
	subject := f.Facts[0]
	if subject.Origin != nil && subject.Origin.Input != "" {
		return subject.Origin.Input
	}
	return subject.Path
}
