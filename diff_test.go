package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"akswiz/internal/cli"
	"akswiz/model/change"
	"akswiz/model/config"
)

// TestChangeCases runs the edits that were written from public bug reports.
func TestChangeCases(t *testing.T) {
	olds, err := filepath.Glob("testdata/cases/*/old")
	if err != nil || len(olds) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, old := range olds {
		dir := filepath.Dir(old)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			var want struct{ Attribute, Expect string }
			text, err := os.ReadFile(filepath.Join(dir, "case.json"))
			if err != nil {
				t.Fatal(err)
			}
			if err := json.Unmarshal(text, &want); err != nil {
				t.Fatal(err)
			}
			var out bytes.Buffer
			if code := cli.Run([]string{"diff", "--format", "json", old, filepath.Join(dir, "new")}, nil, &out, &out); code != 0 {
				t.Fatalf("exit code %d\n%s", code, &out)
			}
			type verdict struct{ Attribute, Action string }
			var got struct {
				Clusters []struct {
					Action, Refused string
					Changes         []verdict
				}
			}
			if err := json.Unmarshal(out.Bytes(), &got); err != nil || len(got.Clusters) != 1 {
				t.Fatalf("%v\n%s", err, &out)
			}
			c := got.Clusters[0]
			blamed := slices.Contains(c.Changes, verdict{want.Attribute, want.Expect})
			if c.Action != want.Expect || c.Refused == "yes" || blamed == (want.Expect == "none") {
				t.Errorf("want %s because of %s\n%s", want.Expect, want.Attribute, &out)
			}
		})
	}
}

// TestDiffPage keeps the table at the end of docs/diff.md true to the one that diff uses.
func TestDiffPage(t *testing.T) {
	const page, marker = "docs/diff.md", "<!-- The rest of this page is written by go test -update. -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(text), marker)
	want := prose + marker + argumentTable()
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(text) != want {
		t.Errorf("%s is out of date: run go test -run TestDiffPage -update", page)
	}
}

// argumentTable lists the arguments by what changing them does. A block stands for all that it
// holds, unless they have rows of their own.
func argumentTable() string {
	var effects []string
	names := map[string][]string{}
	for _, path := range change.Arguments() {
		effect := change.Later(path)
		block := path[:max(0, strings.LastIndexByte(string(path), '.'))]
		if effect == change.Later(block) && (!change.Stays(path) || change.Stays(block)) {
			continue
		}
		if names[effect] == nil {
			effects = append(effects, effect)
		}
		names[effect] = append(names[effect], spellArgument(path))
	}
	table := "\n| Arguments | Can they be changed? |\n|---|---|\n"
	for _, effect := range effects {
		table += fmt.Sprintf("| %s | %s |\n", strings.Join(names[effect], ", "), effect)
	}
	return table
}

func spellArgument(path config.Path) string {
	if change.Stays(path) {
		return "`" + string(path) + "`†"
	}
	return "`" + string(path) + "`"
}
