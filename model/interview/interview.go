// Package interview is the wizard without a screen: which questions are due, which options can be
// chosen and why not, and what an answer does to those after it.
package interview

import (
	"fmt"
	"slices"

	"akswiz/model/answer"
	"akswiz/model/blueprint"
	"akswiz/model/change"
	"akswiz/model/question"
	"akswiz/model/resolve"
)

// Interview holds the answers so far. Every question has a value at all times, stated or default,
// so they can be visited in any order.
type Interview struct {
	start, brief resolve.Brief
	result       *resolve.Result
	// visited are the questions that the user has answered, if only by accepting a default.
	visited map[answer.Name]bool
}

// New starts from the answers of a brief.
func New(brief resolve.Brief) *Interview {
	return &Interview{start: brief, brief: brief, result: brief.Solve(), visited: map[answer.Name]bool{}}
}

// Result is the cluster as it stands.
func (iv *Interview) Result() *resolve.Result { return iv.result }

// Questions returns those to ask, given the answers as they stand.
func (iv *Interview) Questions() []*question.Question {
	return slices.DeleteFunc(slices.Clone(question.All()), func(q *question.Question) bool {
		_, applies := iv.result.Values[q.Name]
		return q.Unasked || !applies
	})
}

// Missing returns the first required question that has no answer, or nil.
func (iv *Interview) Missing() *question.Question {
	for _, p := range iv.result.Problems {
		if p.Kind == resolve.Missing {
			return question.Named(p.At)
		}
	}
	return nil
}

// From starts from another brief, and gives it the answers that the user has given so far.
func (iv *Interview) From(brief resolve.Brief) *Interview {
	next := New(brief)
	for _, s := range iv.Changes() {
		if q := question.Named(s.Name); slices.Contains(next.Questions(), q) {
			next.Answer(q, s.Value)
		}
	}
	return next
}

// Verdict is what the rules say of a value, given the earlier answers alone.
type Verdict struct {
	// Refusal is why the value cannot be chosen, or nil. Its other answers are the ones to change.
	Refusal *resolve.Problem
	// Remarks are the warnings and notes that this value brings.
	Remarks []resolve.Problem
}

// Judge says whether a value can be chosen.
func (iv *Interview) Judge(q *question.Question, value answer.Value) Verdict {
	earlier := iv.brief.Clone()
	clear(earlier.Kept)
	for _, other := range question.All() {
		held, applies := iv.result.Values[other.Name]
		_, stated := iv.result.Stated[other.Name]
		switch {
		case other == q && !value.IsZero(), other == q && q.Kind == question.List:
			earlier.Stated[q.Name] = answer.Statement{Name: q.Name, Value: value}
		case other.Name == answer.IgnoreRules:
		case question.Compare(other.Name, q.Name) < 0 && applies && !held.IsZero() && (stated || !other.Derived):
			earlier.Stated[other.Name] = answer.Statement{Name: other.Name, Value: held}
		default:
			delete(earlier.Stated, other.Name)
		}
	}
	var verdict Verdict
	for _, p := range earlier.Draft().Problems {
		switch {
		case p.Last() != q.Name && (p.Kind != resolve.NoRoom || p.At != q.Name):
		case !p.IsError():
			verdict.Remarks = append(verdict.Remarks, p)
		case verdict.Refusal == nil:
			verdict.Refusal = &p
		}
	}
	return verdict
}

// Try returns the cluster as it would be with that answer.
func (iv *Interview) Try(q *question.Question, value answer.Value) *resolve.Result {
	_, result := iv.with(q, value)
	return result
}

// Answer gives a question its value, unless that is refused. It returns a sentence for each later
// answer that had to change.
func (iv *Interview) Answer(q *question.Question, value answer.Value) (changed []string, refusal *resolve.Problem) {
	if refusal := iv.Judge(q, value).Refusal; refusal != nil {
		return nil, refusal
	}
	before, stated := iv.result, iv.brief.Stated
	iv.brief, iv.result = iv.with(q, value)
	iv.visited[q.Name] = true
	iv.hold(q)
	for _, later := range q.After() {
		was, applied := before.Values[later.Name]
		now, applies := iv.result.Values[later.Name]
		_, wasStated := stated[later.Name]
		_, isStated := iv.brief.Stated[later.Name]
		switch {
		case !applies && wasStated && !isStated:
			changed = append(changed, fmt.Sprintf("%s no longer applies.", later.Name))
		case applied && applies && !was.Equal(now) && (wasStated || iv.visited[later.Name]):
			changed = append(changed, fmt.Sprintf("%s had to change from %s to %s.", later.Name, later.Spell(was), later.Spell(now)))
		}
	}
	return changed, nil
}

// with states a value, unless it is a default that is accepted unchanged, and gives up the later
// statements that it leaves no room for.
func (iv *Interview) with(q *question.Question, value answer.Value) (resolve.Brief, *resolve.Result) {
	brief, result := iv.brief.Clone(), iv.result
	unconfirmed := slices.ContainsFunc(result.Problems, func(p resolve.Problem) bool { return p.Kind == resolve.Unconfirmed && p.At == q.Name })
	if !value.Equal(result.Values[q.Name]) || unconfirmed {
		brief.Stated[q.Name] = answer.Statement{Name: q.Name, Value: value, Label: "the wizard"}
		if value.IsZero() {
			delete(brief.Stated, q.Name)
			delete(brief.Kept, q.Name)
		}
		result = brief.Solve()
	}
	for {
		doomed := iv.doomed(q, brief, result)
		if len(doomed) == 0 {
			return brief, result
		}
		// Giving up the first may mend the errors of those after it.
		delete(brief.Stated, slices.MinFunc(doomed, question.Compare))
		result = brief.Solve()
	}
}

// doomed returns the last stated answer of each error that q is part of or has caused. A range that
// has become too small is left for the user to deal with when they come to it.
func (iv *Interview) doomed(q *question.Question, brief resolve.Brief, result *resolve.Result) []answer.Name {
	var doomed []answer.Name
	for _, p := range result.Errors() {
		if p.Kind != resolve.Broken && p.Kind != resolve.Stray || !slices.Contains(p.Answers, q.Name) && slices.ContainsFunc(iv.result.Problems, p.Same) {
			continue
		}
		for _, name := range slices.Backward(p.Answers) {
			if _, stated := brief.Stated[name]; stated && question.Compare(name, q.Name) > 0 {
				doomed = append(doomed, name)
				break
			}
		}
	}
	return doomed
}

// hold keeps a default that the user accepted among several, for as long as it breaks no rule.
func (iv *Interview) hold(q *question.Question) {
	value := iv.result.Values[q.Name]
	_, stated := iv.result.Stated[q.Name]
	_, kept := iv.start.Kept[q.Name]
	if stated || kept || !q.Picked() || value.Text == q.Options[0].Value {
		return
	}
	if slices.ContainsFunc(q.Options, func(o question.Option) bool {
		return o.Value != value.Text && iv.Judge(q, answer.Value{Text: o.Value}).Refusal == nil
	}) {
		iv.brief.Kept[q.Name] = resolve.Kept{Value: value, Basis: iv.result.Values}
	}
}

// Impact says what going from the folder's cluster to a result would do, or nil if the folder has none.
func (iv *Interview) Impact(result *resolve.Result) *change.Impact {
	if iv.brief.Live == nil {
		return nil
	}
	return new(change.Between(iv.brief.Live, blueprint.Written(result.Cluster)))
}

// Changes returns the statements that lead from the starting answers to those so far.
func (iv *Interview) Changes() []answer.Statement {
	unheld := iv.brief.Clone()
	unheld.Kept = iv.start.Kept
	fresh := unheld.Solve().Values
	var changes []answer.Statement
	for _, q := range question.All() {
		was, wasStated := iv.start.Stated[q.Name]
		now, stated := iv.brief.Stated[q.Name]
		_, held := iv.brief.Kept[q.Name]
		if value, applies := iv.result.Values[q.Name]; held && applies && !stated && !value.Equal(fresh[q.Name]) {
			now, stated = answer.Statement{Name: q.Name, Value: value}, true
		}
		if stated != wasStated || !now.Value.Equal(was.Value) {
			changes = append(changes, answer.Statement{Name: q.Name, Value: now.Value, Unsets: !stated})
		}
	}
	return changes
}
