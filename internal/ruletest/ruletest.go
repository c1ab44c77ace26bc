// Package ruletest holds, for each rule, Terraform that breaks it and a near miss that does not. The
// tests of model/rules check them, and the conformance tests show them to the real provider.
package ruletest

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"akswiz/internal/edittest"
	"akswiz/model/config"
	"akswiz/model/rules"
)

//go:embed *.txt
var files embed.FS

// Fixture is a paragraph of a .txt file here: "rule-id: title", then lines that each start with one of these marks.
//
//	=  a setting of both sides     +  of the faulty side     -  of the near miss
//	>  the finding's severity, stage and attribute
//	:  text that its message or fix must hold
//	&  another rule that the faulty side breaks with an error
//	~  why the real provider cannot judge it in the conformance tests
//
// Settings are those of package edittest, with the shorthands of this one.
type Fixture struct {
	Rule  rules.ID
	Title string
	// Faulty and NearMiss are settings. The near miss breaks no rule with an error, and not this one at all.
	Faulty, NearMiss []string
	Severity         rules.Severity
	Stage            rules.Stage
	Attribute        config.Path
	Says             []string
	Also             []rules.ID
	Offline          bool
}

// RefusedByProvider reports that the provider itself refuses the faulty side, at the fixture's Stage.
// It accepts every other side, unless the fixture is Offline.
func (f Fixture) RefusedByProvider() bool {
	return f.Severity == rules.Error && slices.Contains([]rules.Stage{rules.AtValidate, rules.AtPlan, rules.AtApply}, f.Stage)
}

// Terraform writes the root with these settings, for a cluster that has that name in Azure.
func Terraform(name string, settings []string) string {
	return edittest.Terraform(name, expand(settings))
}

func expand(settings []string) []string {
	var long []string
	for _, setting := range settings {
		if lines, short := shorthands[setting]; short {
			long = append(long, expand(lines)...)
		} else {
			long = append(long, setting)
		}
	}
	return long
}

// All returns the fixtures of every file.
func All() []Fixture {
	var fixtures []Fixture
	names, _ := fs.Glob(files, "*.txt") // The pattern is valid, and the files are embedded.
	for _, name := range names {
		text, _ := files.ReadFile(name)
		for paragraph := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n") {
			fixtures = append(fixtures, parse(paragraph))
		}
	}
	return fixtures
}

var stages = map[string]rules.Stage{
	"never": rules.Never, "validate": rules.AtValidate, "plan": rules.AtPlan, "apply": rules.AtApply, "azure": rules.AtAzure, "live": rules.OnLiveCluster,
}

func parse(paragraph string) Fixture {
	lines := strings.Split(paragraph, "\n")
	id, _, _ := strings.Cut(lines[0], ":")
	f := Fixture{Rule: rules.ID(id), Title: lines[0]}
	for _, line := range lines[1:] {
		switch mark, rest, _ := strings.Cut(line, " "); mark {
		case "=":
			f.Faulty, f.NearMiss = append(f.Faulty, rest), append(f.NearMiss, rest)
		case "+":
			f.Faulty = append(f.Faulty, rest)
		case "-":
			f.NearMiss = append(f.NearMiss, rest)
		case ">":
			words := strings.Fields(rest)
			f.Severity, f.Stage, f.Attribute = rules.Severity(words[0]), stages[words[1]], config.Path(edittest.LongPath(words[2]))
		case ":":
			f.Says = append(f.Says, rest)
		case "&":
			f.Also = append(f.Also, rules.ID(rest))
		case "~":
			f.Offline = true
		default:
			panic(fmt.Sprintf("fixture %q has a line without a mark: %s", f.Title, line))
		}
	}
	return f
}
