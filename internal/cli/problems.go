package cli

import (
	"fmt"
	"io"
	"slices"

	"akswiz/internal/diagnostic"
	"akswiz/model/answer"
	"akswiz/model/question"
	"akswiz/model/resolve"
	"akswiz/model/rules"
	"akswiz/model/text"
)

// resolve returns the design's cluster. It tells stderr all that is wrong or was changed, and
// fails if the cluster cannot be written.
func (d *design) resolve(stderr io.Writer) (*resolve.Result, error) {
	brief, notices := resolve.Merge(d.request)
	result := brief.Solve()
	problems := slices.DeleteFunc(slices.Clone(result.Problems), func(p resolve.Problem) bool {
		return p.Severity == rules.Note || d.mayFollowFromTypo(p, result)
	})
	failure := d.tellUnreadable(stderr)
	if failure == nil {
		tell(stderr, slices.Concat(notices, result.Notices))
	}
	out := printer(stderr, d.texts)
	for _, p := range problems {
		out.Print(explainProblem(p, brief, result))
		switch {
		case p.Kind == resolve.Missing || p.Kind == resolve.Invalid:
			failure = exitUsage
		case p.IsError() && failure == nil:
			failure = exitBroken
		}
	}
	return result, failure
}

// tellUnreadable prints what is wrong with the files and flags, and fails if anything is.
func (d *design) tellUnreadable(stderr io.Writer) error {
	for _, problem := range d.unreadable {
		printer(stderr, d.texts).Print(diagnostic.FromHCL(problem))
	}
	if d.unreadable.HasErrors() {
		return exitUsage
	}
	return nil
}

// mayFollowFromTypo reports a problem that might be gone once the sources can be read in full.
func (d *design) mayFollowFromTypo(p resolve.Problem, result *resolve.Result) bool {
	for _, problem := range d.unreadable {
		lost, ofOneAnswer := problem.Extra.(answer.Name)
		if !p.IsError() || slices.Contains(p.Answers, lost) {
			return true
		}
		if p.Kind == resolve.Missing && ofOneAnswer {
			continue
		}
		if slices.ContainsFunc(p.Answers, func(name answer.Name) bool { _, stated := result.Stated[name]; return !stated }) {
			return true
		}
	}
	return false
}

func explainProblem(p resolve.Problem, brief resolve.Brief, result *resolve.Result) diagnostic.Diagnostic {
	d := diagnostic.Diagnostic{Severity: p.Severity, Message: p.Message}
	for _, name := range p.Answers {
		q := question.Named(name)
		switch statement, stated := brief.Stated[name]; {
		case stated && statement.Range.Filename != "":
			d.Places = append(d.Places, diagnostic.Place{Range: statement.Range})
		case stated:
			d.Places = append(d.Places, diagnostic.Place{Label: fmt.Sprintf("%s, from %s", q.Assignment(statement.Value), statement.Label)})
		case p.Kind != resolve.Missing && p.Kind != resolve.Unconfirmed:
			d.Places = append(d.Places, diagnostic.Place{Label: q.Assignment(result.Values[name]) + ", by default"})
		}
	}
	// A rule words its fix for Terraform. Where only choices clash, there is a more exact one.
	fix := p.Fix
	onlyChoices := !slices.ContainsFunc(p.Answers, func(name answer.Name) bool { return !question.Named(name).Picked() })
	if p.IsError() && (p.Kind == resolve.Stray || p.Kind == resolve.Broken && onlyChoices) {
		if ways := brief.WaysOut(result, p); ways != nil && p.Kind == resolve.Stray {
			fix = fmt.Sprintf("Set %s, or remove %s.", text.Or(ways), p.At)
		} else if ways != nil {
			fix = fmt.Sprintf("Set %s.", text.Or(ways))
		}
	}
	if fix != "" {
		d.Notes = append(d.Notes, "fix: "+fix)
	}
	if p.Rule != nil {
		d.Rule = p.Rule.ID
	}
	return d
}

func tell(stderr io.Writer, lines []string) {
	for _, line := range lines {
		fmt.Fprintln(stderr, text.Printable(line))
	}
}
