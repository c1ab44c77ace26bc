// Package question is the one list of questions. The wizard, the plain prompter, --set, answers
// files, guardrails and the reference page are all driven by it. It knows what each answer looks
// like and when it applies; what is valid together is for the rules to say.
package question

import (
	"fmt"
	"slices"

	"akswiz/model/answer"
	"akswiz/model/config"
	"akswiz/model/rules"
	"akswiz/model/text"
)

// Step is a group of questions.
type Step string

// The steps, in order.
const (
	ClusterStep   Step = "Cluster"
	PluginStep    Step = "Plugin"
	DataPlaneStep Step = "Data plane"
	ACNSStep      Step = "ACNS"
	APIServerStep Step = "API server"
	SizeStep      Step = "Size"
	NetworkStep   Step = "Network"
	AccessStep    Step = "Access"
	OutputStep    Step = "Output"
)

// Steps lists the steps in order.
var Steps = []Step{ClusterStep, PluginStep, DataPlaneStep, ACNSStep, APIServerStep, SizeStep, NetworkStep, AccessStep, OutputStep}

// Kind is the form of an answer.
type Kind uint8

// A Choice or a Flag is picked from its options, and the others are typed.
const (
	Choice Kind = iota
	Flag
	Text
	Number
	List
	Tags
)

// Question asks for one answer.
type Question struct {
	Name   answer.Name
	Step   Step
	Kind   Kind
	Prompt string
	Help   string
	// Options of a Choice or a Flag are in order of preference. Those of a Text are only suggestions.
	Options []Option
	// Format is that of a typed value or list item. A Choice that has one takes such a value too.
	Format *Format
	// Needs must all hold for the answer to apply.
	Needs []Need
	// Breaks is the rule that Terraform would break with this answer where it does not apply.
	Breaks rules.ID
	// Idle is a value that asks for nothing, and so counts as unset where the answer does not apply.
	Idle string
	// Required answers have no default, always or where RequiredIf holds.
	Required   bool
	RequiredIf *Need
	// Default is the default of a typed answer, or describes what Propose does.
	Default string
	// Propose works out a default from the answers before it and from those known after it.
	Propose func(answer.Values) (string, *NoRoom)
	// Follows lists the answers whose change makes a kept default stale.
	Follows []answer.Name
	// Sticky answers outlive the statement that set them.
	Sticky bool
	// Derived defaults come from later answers, so the wizard does not hold them still.
	Derived bool
	// Available tells a preset whether the region has what it asks for.
	Available func(answer.Values) bool
	// Unasked answers are only given in files and flags.
	Unasked bool
	// Argument is the cluster's argument that the answer decides, if there is one.
	Argument config.Path
	// Changing says what changing it later does, for an answer that acts on the cluster from outside.
	Changing string

	index  int
	origin *config.Origin
}

// Option is one value that can be chosen.
type Option struct {
	Value string
	// Summary says in a few words what choosing it means.
	Summary string
}

// Need is a condition on an earlier answer.
type Need struct {
	Name   answer.Name
	Values []string
	// Not turns it round: the answer must be none of the values.
	Not bool
}

// NoRoom says that no range can be proposed, and what would help.
type NoRoom struct {
	Rule         rules.ID
	Message, Fix string
	// Causes are the answers that leave no room.
	Causes []answer.Name
}

var all, byName = number(slices.Concat(clusterQuestions, pluginQuestions, acnsQuestions, apiServerQuestions,
	sizeQuestions, networkQuestions, rangeQuestions, egressQuestions, accessQuestions, outputQuestions))

func number(questions []*Question) ([]*Question, map[answer.Name]*Question) {
	byName := make(map[answer.Name]*Question, len(questions))
	for i, q := range questions {
		q.index, q.origin, byName[q.Name] = i, &config.Origin{Answers: []answer.Name{q.Name}}, q
	}
	return questions, byName
}

// All returns the questions in order. Whether one applies depends only on those before it.
func All() []*Question { return all }

// Named returns the question for an answer, or nil.
func Named(name answer.Name) *Question { return byName[name] }

// Find is Named for a name that a user wrote.
func Find(name string) (*Question, error) {
	if q := Named(answer.Name(name)); q != nil {
		return q, nil
	}
	return nil, fmt.Errorf("there is no answer named %q.%s", name, text.DidYouMean(name, Names()))
}

// Names lists the answers in order.
func Names() []answer.Name {
	names := make([]answer.Name, len(all))
	for i, q := range all {
		names[i] = q.Name
	}
	return names
}

// Compare orders answers as they are asked.
func Compare(a, b answer.Name) int { return byName[a].index - byName[b].index }

// After returns the questions after this one.
func (q *Question) After() []*Question { return all[q.index+1:] }

// Unmet returns the needs that keep the answer from applying.
func (q *Question) Unmet(values answer.Values) []Need {
	var unmet []Need
	for _, need := range q.Needs {
		if !need.holds(values) {
			unmet = append(unmet, need)
		}
	}
	return unmet
}

// Causes returns the answers that keep this one from applying, and what keeps those from applying.
func (q *Question) Causes(values answer.Values) []answer.Name {
	var causes []answer.Name
	for _, need := range q.Unmet(values) {
		causes = append(append(causes, Named(need.Name).Causes(values)...), need.Name)
	}
	return causes
}

// IsRequired reports that the answer has no default, given those before it.
func (q *Question) IsRequired(values answer.Values) bool {
	return q.Required || q.RequiredIf != nil && q.RequiredIf.holds(values)
}

// Values lists the values of the options.
func (q *Question) Values() []string {
	values := make([]string, len(q.Options))
	for i, option := range q.Options {
		values[i] = option.Value
	}
	return values
}

// Picked reports that the answer is picked from its options and not typed.
func (q *Question) Picked() bool { return q.Kind == Choice || q.Kind == Flag }

func (n Need) holds(values answer.Values) bool { return values.Is(n.Name, n.Values...) != n.Not }

func when(name answer.Name, values ...string) Need { return Need{Name: name, Values: values} }

func unless(name answer.Name, values ...string) Need { return Need{name, values, true} }

// offOrOn are the options of a Flag that is off by default.
func offOrOn(off, on string) []Option { return []Option{{answer.No, off}, {answer.Yes, on}} }
