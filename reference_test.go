package main

import (
	"fmt"
	"strings"
	"testing"

	"akswiz/model/question"
)

func TestAnswersPage(t *testing.T) {
	var page strings.Builder
	for _, step := range question.Steps {
		fmt.Fprintf(&page, "\n## %s\n", step)
		for _, q := range question.All() {
			if q.Step == step {
				describeAnswer(&page, q)
			}
		}
	}
	wantPageEnd(t, "docs/answers.md", page.String())
}

func describeAnswer(page *strings.Builder, q *question.Question) {
	fmt.Fprintf(page, "\n### `%s`\n\n%s %s\n\n", q.Name, q.Prompt, q.Help)
	fmt.Fprintf(page, "- Takes %s.\n", q.Takes())
	for _, option := range q.Options {
		if q.Picked() {
			fmt.Fprintf(page, "  - `%s`: %s\n", option.Value, option.Summary)
		}
	}
	fmt.Fprintf(page, "- Default: %s.\n", q.DescribeDefault())
	if len(q.Needs) > 0 {
		fmt.Fprintf(page, "- Applies where %s.\n", question.Describe(q.Needs))
	}
	if q.Unasked {
		fmt.Fprintln(page, "- The wizard does not ask it.")
	}
	fmt.Fprintf(page, "- %s\n", q.Later())
}

func TestCommandsPage(t *testing.T) {
	var page strings.Builder
	for _, command := range commandLines {
		fmt.Fprintf(&page, "\n## `%s`\n\n```text\n%s```\n", command, helpOf(t, command))
	}
	wantPageEnd(t, "docs/commands.md", page.String())
}
