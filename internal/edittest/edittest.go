// Package edittest holds edits of a cluster's Terraform with what each must do. The tests of
// model/change predict them, and the conformance tests have the real provider plan them.
package edittest

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

//go:embed *.txt
var files embed.FS

// Edit is a paragraph of a .txt file here: a title, then lines that each start with one of these marks.
//
//	=  a setting of both sides     -  of the old side     +  of the new side
//	>  the action, then "reimages" and "refused", each with a ? where that is unknown
//	:  text that a note or step must hold     !  text that nothing printed may hold
//	~  why the real provider cannot plan it in the conformance tests
//
// A setting is "dotted.path = HCL", or "dotted.path {}" for an empty block, and overrides those of
// base. Its path starts with an argument of the cluster, or with the address of another block.
// Also, "azurerm" is the provider's version constraint, and "label" the cluster's name in Terraform.
type Edit struct {
	Title       string
	Old, New    []string
	Want        string
	Says, Never []string
	Offline     bool
}

// All returns the edits of every file.
func All() []Edit {
	var edits []Edit
	names, _ := fs.Glob(files, "*.txt") // The pattern is valid, and the files are embedded.
	for _, name := range names {
		text, _ := files.ReadFile(name)
		for paragraph := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n") {
			edits = append(edits, parse(paragraph))
		}
	}
	return edits
}

func parse(paragraph string) Edit {
	lines := strings.Split(paragraph, "\n")
	e := Edit{Title: lines[0]}
	for _, line := range lines[1:] {
		switch mark, rest, _ := strings.Cut(line, " "); mark {
		case "=":
			e.Old, e.New = append(e.Old, rest), append(e.New, rest)
		case "-":
			e.Old = append(e.Old, rest)
		case "+":
			e.New = append(e.New, rest)
		case ">":
			e.Want = rest
		case ":":
			e.Says = append(e.Says, rest)
		case "!":
			e.Never = append(e.Never, rest)
		case "~":
			e.Offline = true
		default:
			panic(fmt.Sprintf("edit %q has a line without a mark: %s", e.Title, line))
		}
	}
	return e
}
