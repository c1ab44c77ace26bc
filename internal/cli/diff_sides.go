package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"akswiz/internal/check"
	"akswiz/internal/diagnostic"
	"akswiz/internal/git"
	"akswiz/internal/terraform"
	"akswiz/model/cluster"
	"akswiz/model/config"
	"akswiz/model/rules"
	"akswiz/model/text"
)

// side is the old or the new configuration of a diff.
type side struct {
	*terraform.Root
	comments check.Comments
}

func emptySide() *side { return &side{Root: &terraform.Root{Config: &config.Config{}}} }

// findings returns what the rules find in a cluster and no comment switches off, without secrets.
func (s *side) findings(c *cluster.Cluster) []rules.Finding {
	var findings []rules.Finding
	for _, f := range rules.Check(c, rules.All()) {
		if !s.comments.Cover(c, f) {
			f.Message = check.Present(c, f).Message
			findings = append(findings, f)
		}
	}
	return findings
}

var errNoTerraform = errors.New("holds no Terraform")

func readSides(stderr io.Writer, oldName, newName string, options terraform.Options) (old, next *side, err error) {
	options.Files = terraform.Disk{}
	if old, err = readSide(stderr, oldName, options); err != nil {
		return nil, nil, err
	}
	next, err = readSide(stderr, newName, options)
	return old, next, err
}

// readSidesFromGit reads name as it is in a commit, and as it is now. It may be new, or gone.
func readSidesFromGit(stderr io.Writer, ref, name string, options terraform.Options) (old, next *side, err error) {
	commit, err := git.Open(ref, name)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, commit.Close()) }()

	options.Files = terraform.Disk{}
	next, err = readSide(stderr, name, options)
	gone := isAbsent(err)
	if err != nil && (!gone || !commit.Has(name)) {
		return nil, nil, err
	}
	if !commit.Has(name) {
		fmt.Fprintln(stderr, text.Printable(fmt.Sprintf("%s is not in %s, so all of it counts as new.", name, ref)))
		return emptySide(), next, nil
	}
	options.Files, options.Inputs = withVariableFiles(commit, options.Inputs)
	old, err = readSide(stderr, name, options)
	switch {
	case gone && err == nil:
		return old, emptySide(), nil
	case !gone && isAbsent(err):
		return emptySide(), next, nil
	case errors.Is(err, exitUsage):
		fmt.Fprintln(stderr, text.Printable("That is in the files of "+ref+"."))
	}
	return old, next, err
}

func isAbsent(err error) bool {
	return errors.Is(err, errNoTerraform) || errors.Is(err, fs.ErrNotExist)
}

// withVariableFiles settles the --var-file files that a commit lacks. One that git tracks is new
// since then, and one that it does not is given to both sides.
func withVariableFiles(commit *git.Commit, inputs []terraform.Input) (terraform.Files, []terraform.Input) {
	untracked := terraform.Memory{}
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(input terraform.Input) bool {
		if input.File == "" || commit.Has(input.File) {
			return false
		}
		content, err := terraform.Disk{}.ReadFile(input.File)
		if err != nil || len(content) == 0 || commit.Tracks(input.File) {
			return true
		}
		untracked[filepath.ToSlash(filepath.Clean(input.File))] = content
		return false
	})
	return terraform.Overlay{Over: untracked, Under: commit}, inputs
}

// readSide reads a folder of Terraform.
func readSide(stderr io.Writer, name string, options terraform.Options) (*side, error) {
	names, err := options.Files.List(name)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(names, terraform.IsConfigFile) {
		return nil, fmt.Errorf("%s %w", name, errNoTerraform)
	}
	root, problems := terraform.Read(name, options)
	for _, problem := range problems {
		printer(stderr, root.Sources).Print(diagnostic.FromHCL(problem))
	}
	if problems != nil {
		return nil, exitUsage
	}
	return &side{root, check.ReadComments(root.Sources)}, nil
}
