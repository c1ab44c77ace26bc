package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"akswiz/model/text"
)

// field takes a page's answer. Fields are not put in a huh.Form, which moves on by a delayed message:
// keys that follow an Enter closely would be lost, or pass the next check.
type field interface {
	huh.Field
	// reply is the answer that Enter would give.
	reply() string
}

func newField(p *page, t *theme) field {
	switch p.entry {
	case picked, pickedOrTyped:
		return newChoice(p, t)
	case searched:
		return newSearch(p, t)
	case typed:
		return newInput(p.start, p.hint(), t)
	}
	return nil
}

var fieldKeys = huh.NewDefaultKeyMap()

// input is a line of text. The text that it starts with is selected: typing replaces it, and any
// other key edits it.
type input struct {
	*huh.Input
	canvas
	text, hint string
	selected   bool
}

const pointer = "> "

func newInput(start, hint string, t *theme) *input {
	in := &input{canvas: canvas{theme: t}, text: start, hint: hint, selected: start != ""}
	in.Input = huh.NewInput().Prompt(pointer).Value(&in.text)
	in.WithTheme(t.form()).WithKeyMap(fieldKeys).Focus()
	return in
}

func (in *input) reply() string { return in.text }

func (in *input) WithWidth(width int) huh.Field {
	if width != in.width {
		in.width = width
		in.Input.WithWidth(width)
		// Only an update scrolls the text to the cursor.
		in.Input.Update(tea.KeyMsg{Type: tea.KeyHome})
		in.Input.Update(tea.KeyMsg{Type: tea.KeyEnd})
	}
	return in
}

// WithHeight keeps huh from filling the room with empty lines.
func (in *input) WithHeight(int) huh.Field { return in }

func (in *input) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	press, isKey := msg.(tea.KeyMsg)
	if !isKey || press.Type == tea.KeyUp || press.Type == tea.KeyDown {
		return in, nil
	}
	if press.Type == tea.KeyRunes && !press.Alt {
		// A pasted list may have an item on each line.
		lines := strings.FieldsFunc(string(press.Runes), func(r rune) bool { return r == '\r' || r == '\n' })
		press.Runes = []rune(text.Printable(strings.ReplaceAll(strings.Join(lines, ", "), "\t", " ")))
		if in.selected && !strings.HasPrefix(string(press.Runes), ",") {
			in.Input.Update(tea.KeyMsg{Type: tea.KeyCtrlU})
		}
	}
	in.selected = false
	in.Input.Update(press)
	return in, nil
}

// View adds the start of a text that is too long for its line.
func (in *input) View() string {
	const mostLines = 4
	room := max(in.width-len(pointer)-1, 10)
	wrapped := func(style lipgloss.Style, s string) string {
		lines := strings.Split(ansi.Hardwrap(clip(s, room*mostLines-1), room, true), "\n")
		for i, line := range lines {
			lines[i] = style.Render(line)
		}
		return strings.Join(lines, "\n  ")
	}
	switch {
	case in.text == "":
		return in.accent.Render(pointer) + in.normal.Reverse(true).Render(" ") + wrapped(in.muted, in.hint)
	case in.selected:
		return in.accent.Render(pointer) + wrapped(in.normal.Reverse(true), in.text)
	case ansi.StringWidth(in.text) >= room:
		return in.Input.View() + "\n  " + wrapped(in.muted, in.text)
	}
	return in.Input.View()
}
