package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/x/ansi"

	"akswiz/model/question"
)

var steps = append(slices.Clone(question.Steps), reviewStep)

// stepBar shows every step, and names as many of those near the current one as fit.
func (c canvas) stepBar(current question.Step, passed map[question.Step]bool) string {
	const title = "akswiz "
	at := slices.Index(steps, current)
	named, room := map[question.Step]bool{}, c.width-len(title)-len(steps)*len("  o")
	for distance := range len(steps) + 1 {
		for _, i := range []int{at + distance, at - distance} {
			if i >= 0 && i < len(steps) && !named[steps[i]] {
				room -= len(steps[i]) + 1
				named[steps[i]] = room >= 0 || i == at
			}
		}
	}
	bar := c.strong.Render(title)
	for _, step := range steps {
		glyph, style := "○", c.muted
		if step == current {
			glyph, style = "●", c.accent
		} else if passed[step] {
			glyph, style = "✓", c.good
		}
		if named[step] {
			glyph += " " + string(step)
		}
		bar += "  " + style.Render(glyph)
	}
	return bar
}

// bindings are the keys worth naming now. The first is left out where there is no room.
func (s *screen) bindings() []key.Binding {
	preview := keys.preview
	if s.page.review != nil && s.page.review.plan.Diff != "" {
		preview.SetHelp(preview.Help().Key, "diff")
	}
	switch {
	case s.view == whyView:
		return []key.Binding{keys.scroll, keys.shut, keys.quit}
	case s.view == previewView && s.page.entry == reviewed:
		return []key.Binding{keys.scroll, keys.write, keys.shut, keys.quit}
	case s.page.entry == reviewed:
		return []key.Binding{keys.scroll, keys.write, keys.step, keys.back, preview, keys.quit}
	case s.page.step == reviewStep:
		return []key.Binding{keys.write, keys.back, keys.quit}
	}
	var bindings []key.Binding
	if s.page.entry != typed {
		bindings = append(bindings, keys.choose)
	}
	bindings = append(bindings, keys.next)
	if s.view == previewView {
		return append(bindings, keys.pageDown, keys.shut, keys.quit)
	}
	if s.page.back != nil {
		bindings = append(bindings, keys.back)
	}
	bindings = append(bindings, keys.why, preview)
	if s.flow.interview.Missing() == nil {
		bindings = append(bindings, keys.review)
	}
	return append(bindings, keys.quit)
}

func (c canvas) keyHints(bindings []key.Binding) string {
	hints := make([]string, len(bindings))
	for i, b := range bindings {
		hints[i] = b.Help().Key + " " + c.muted.Render(b.Help().Desc)
	}
	for _, line := range []string{strings.Join(hints, "   "), strings.Join(hints, "  ")} {
		if ansi.StringWidth(line) <= c.width {
			return line
		}
	}
	return strings.Join(hints[1:], "  ")
}
