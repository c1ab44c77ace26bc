package cli

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/spf13/cobra"

	"akswiz/internal/answerfile"
	"akswiz/internal/diagnostic"
	"akswiz/internal/project"
	"akswiz/internal/userfile"
	"akswiz/model/answer"
	"akswiz/model/question"
	"akswiz/model/resolve"
)

// sources are the flags that the wizard and generate share.
type sources struct {
	preset      string
	files, sets []string
	guardrails  string
	force       bool
	// contents holds the files once they are read, since a pipe gives its content only once.
	contents map[string][]byte
}

func (s *sources) addFlags(cmd *cobra.Command) {
	s.contents = map[string][]byte{}
	flags := cmd.Flags()
	flags.StringVar(&s.preset, "preset", "", "start from the preset `NAME`: dev, workshop, production or landing-zone")
	flags.StringArrayVarP(&s.files, "file", "f", nil, "read answers from `FILE`; later files win")
	flags.StringArrayVar(&s.sets, "set", nil, "state an answer as `NAME=VALUE`; wins over files")
	flags.BoolVar(&s.force, "force", false, "overwrite files that were edited, or that akswiz did not write")
	guardrailsFlag(cmd, &s.guardrails)
	complete(cmd, "preset", completePresets)
	complete(cmd, "set", completeAnswers)
}

// design is a folder, and all that was said about its cluster.
type design struct {
	folder  *project.Folder
	request resolve.Request
	// texts holds the files that were read, to show their lines.
	texts diagnostic.Sources
	// unreadable holds what is wrong with them, and with the flags.
	unreadable hcl.Diagnostics
}

// load reads all sources for a folder. It goes on past what is wrong in them, so that all of it can be told at once.
func (s *sources) load(stderr io.Writer, dir string) (*design, error) {
	folder, err := project.Open(dir)
	if err != nil {
		return nil, err
	}
	d := &design{folder: folder, texts: diagnostic.Sources{}, request: resolve.Request{Today: time.Now()}}
	path, stored := folder.Answers()
	if stored != nil {
		d.request.Stored, d.request.Live = d.read(path, stored), folder.Cluster()
	}

	if s.preset != "" {
		preset, err := answerfile.ReadPreset(s.preset)
		if err != nil {
			return nil, err
		}
		d.request.Sources = append(d.request.Sources, preset.Source)
	}
	for _, file := range s.files {
		if s.contents[file] == nil {
			if s.contents[file], err = userfile.Read(file); err != nil {
				return nil, fmt.Errorf("cannot read the answers: %w", err)
			}
		}
		d.request.Sources = append(d.request.Sources, d.read(file, s.contents[file]))
	}
	if len(d.request.Sources) == 0 {
		d.request.Sources = append(d.request.Sources, d.request.Stored)
	}
	flags, diags := answerfile.FromFlags(s.sets)
	if len(flags.Statements) > 0 {
		d.request.Sources = append(d.request.Sources, flags)
	}
	d.unreadable = d.unreadable.Extend(diags)

	d.request.Guardrails, diags = loadGuardrails(stderr, s.guardrails, dir, d.texts)
	d.unreadable = d.unreadable.Extend(diags)
	return d, nil
}

func (d *design) read(path string, content []byte) answer.Source {
	source, diags := answerfile.Read(path, content)
	if _, told := d.texts[path]; !told {
		d.unreadable = d.unreadable.Extend(diags)
	}
	d.texts[path] = content
	return source
}

// forgotten lists what the folder's akswiz.hcl states and no source mentions.
func (d *design) forgotten() []answer.Statement {
	return slices.DeleteFunc(slices.Clone(d.request.Stored.Statements), func(stored answer.Statement) bool {
		return stored.Unsets || slices.ContainsFunc(d.request.Sources, func(source answer.Source) bool { return source.Mentions(stored.Name) })
	})
}

// dropped tells of each forgotten answer that the result no longer has.
func (d *design) dropped(result *resolve.Result) []string {
	var notices []string
	for _, statement := range d.forgotten() {
		if !result.Values[statement.Name].Equal(statement.Value) {
			notices = append(notices, fmt.Sprintf("Dropped %s: %s states it, but with a preset or -f that file is no source.",
				question.Named(statement.Name).Assignment(statement.Value), statement.Range.Filename))
		}
	}
	return notices
}
