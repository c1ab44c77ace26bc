package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"akswiz/model/change"
	"akswiz/model/text"
)

// ImpactMarkdown writes what happens to each cluster, as a comment for a pull request.
func ImpactMarkdown(w io.Writer, impacts []change.Impact) error {
	var b strings.Builder
	b.WriteString("## What this change does to AKS\n")
	if len(impacts) == 0 {
		b.WriteString("\n" + noClusters + "\n")
	}
	for _, impact := range impacts {
		fmt.Fprintf(&b, "\n### %s: %s\n", code(string(impact.Address)), headline(impact))
		if impact.Note != "" {
			fmt.Fprintf(&b, "\n> [!%s]\n> %s\n", alert(impact), prose(impact.Note))
		}
		if len(impact.Changes) > 0 {
			b.WriteString("\n| Argument | Change | Plan | What happens |\n|---|---|---|---|\n")
		}
		for _, c := range impact.Changes {
			action := c.Action.String()
			if c.Action > change.InPlace {
				action = "**" + action + "**"
			}
			fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", cell(string(c.Attribute)), values(c, cell, " → "), action, prose(explanation(c)))
		}
		if len(impact.Steps) > 0 {
			b.WriteString("\n" + stepsTitle + "\n\n")
		}
		for n, step := range impact.Steps {
			advice, command := change.SplitStep(step)
			fmt.Fprintf(&b, "%d. %s%s\n", n+1, prose(advice), prefixed(" ", code(command)))
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func alert(impact change.Impact) string {
	if impact.Reaches(change.OnReplace) {
		return "CAUTION"
	}
	return "NOTE"
}

// markup matches what Markdown or GitHub would act on. An underscore inside a word is inert.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|~&$!]|\\b_|_\\b")

// inert keeps GitHub from turning users' text into a mention, a reference or a link.
var inert = strings.NewReplacer("@", "@&#8203;", "#", "#&#8203;", "://", ":&#8203;//", "www.", "www&#8203;.")

// prose makes sentences that may quote users' text show as they are.
func prose(s string) string { return inert.Replace(markup.ReplaceAllString(text.Printable(s), `\$0`)) }

// code makes a code span, with a fence longer than any run of backticks inside.
func code(s string) string {
	if s == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if fence != "`" {
		s = " " + s + " "
	}
	return fence + text.Printable(s) + fence
}

// cell is a code span in a table, where a bar would end the cell even there.
func cell(s string) string { return strings.ReplaceAll(code(s), "|", `\|`) }
