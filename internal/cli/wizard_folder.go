package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"akswiz/internal/answerfile"
	"akswiz/internal/diagnostic"
	"akswiz/internal/project"
	"akswiz/model/change"
	"akswiz/model/question"
	"akswiz/model/resolve"
	"akswiz/templates"
	"akswiz/ui"
)

// prepare reads what the wizard starts from, and fails on what no question could mend.
// Without a folder it is read as in the current one, which holds no answers.
func (o *wizardOptions) prepare(stderr io.Writer, dir string) (ui.Wizard, error) {
	wizard := ui.Wizard{Open: o.open, Learn: o.learn}
	var err error
	wizard.Folder, err = o.open(dir, "")
	if d := o.opened[dir]; d != nil && d.unreadable.HasErrors() {
		return wizard, d.tellUnreadable(stderr)
	}
	if err != nil {
		return wizard, err
	}
	result := wizard.Folder.Brief.Draft()
	if i := slices.IndexFunc(result.Problems, func(p resolve.Problem) bool { return p.Kind == resolve.Invalid }); i >= 0 {
		printer(stderr, o.opened[dir].texts).Print(explainProblem(result.Problems[i], wizard.Folder.Brief, result))
		return wizard, exitUsage
	}
	if wizard.Folder.Reopened || o.preset != "" || len(o.files) > 0 {
		return wizard, nil
	}
	for _, name := range templates.PresetNames {
		preset, err := answerfile.ReadPreset(name)
		if err != nil {
			return wizard, err
		}
		wizard.Presets = append(wizard.Presets, question.Option{Value: name, Summary: preset.Summary})
	}
	return wizard, nil
}

// open loads a folder as generate would, and keeps what that has to say for the wizard's screen.
func (o *wizardOptions) open(dir, preset string) (*ui.Folder, error) {
	s := o.sources
	s.preset = cmp.Or(preset, s.preset)
	var said strings.Builder
	d, err := s.load(&said, cmp.Or(dir, "."))
	if err != nil {
		return nil, err
	}
	o.opened[dir] = d
	if d.unreadable.HasErrors() {
		return nil, d.unreadable
	}
	brief, notices := resolve.Merge(d.request)
	_, stored := d.folder.Answers()
	if stored != nil {
		notices = append(notices, d.dropped(brief.Solve())...)
	}
	return &ui.Folder{
		Dir: dir, Brief: brief, Reopened: stored != nil,
		Notices:   append(strings.FieldsFunc(said.String(), func(r rune) bool { return r == '\n' }), notices...),
		Plan:      d.preview,
		Obstacles: func(result *resolve.Result) []string { return d.obstacles(result, o.force) },
	}, nil
}

// replan reads the folder again, since it may have been edited while the questions were answered.
func (d *design) replan(result *resolve.Result) (*project.Plan, error) {
	folder, err := project.Open(d.folder.Dir)
	if err != nil {
		return nil, err
	}
	path, then := d.folder.Answers()
	if _, now := folder.Answers(); !bytes.Equal(now, then) {
		return nil, fmt.Errorf("%s has changed since the wizard read it, and is not overwritten", path)
	}
	return folder.Plan(result), nil
}

func (d *design) obstacles(result *resolve.Result, force bool) []string {
	plan, err := d.replan(result)
	if err != nil {
		return []string{err.Error() + "."}
	}
	var obstacles []string
	for _, c := range plan.Losses() {
		if !force {
			obstacles = append(obstacles, fmt.Sprintf("%s %s. Nothing is written until it is moved away, or akswiz is run with --force.", c.Path, c.Loss))
		}
	}
	return obstacles
}

// preview is the plan as the review shows it. Why there is none is told as an obstacle.
func (d *design) preview(result *resolve.Result) ui.Plan {
	plan, err := d.replan(result)
	if err != nil {
		return ui.Plan{}
	}
	shown := ui.Plan{Files: len(plan.Changes)}
	if slices.ContainsFunc(plan.Changes, func(c project.Change) bool { return c.Old != nil }) {
		// The Terraform goes first, since that is what the cluster will feel.
		changes := plan.Outdated()
		slices.SortStableFunc(changes, func(a, b project.Change) int { return strings.Compare(filepath.Ext(b.Path), filepath.Ext(a.Path)) })
		shown.Diff = project.Diff(changes)
	}
	if len(plan.Outdated()) == 0 {
		return shown
	}
	impacts, problems := plan.Impacts()
	if shown.Impacts = impacts; problems != nil {
		shown.Impacts = []change.Impact{{Address: "The cluster", Effect: change.Effect{
			Action: change.Unknown, Note: "The folder's Terraform cannot be read: " + diagnostic.FromHCL(problems[0]).Message,
		}}}
	}
	return shown
}
