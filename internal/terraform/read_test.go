package terraform

import (
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"akswiz/model/config"
)

// archive holds the files of a txtar. What comes before the first is main.tf.
func archive(text string) Memory {
	a := txtar.Parse([]byte(text))
	files := Memory{"main.tf": a.Comment}
	for _, file := range a.Files {
		files[file.Name] = file.Data
	}
	return files
}

func mustRead(t *testing.T, text string, options Options) *config.Config {
	t.Helper()
	options.Files = archive(text)
	root, problems := Read(".", options)
	if problems != nil {
		t.Fatal(problems)
	}
	return root.Config
}

// describe spells a fact with all that the rules can see of it.
func describe(f config.Fact) string {
	s := f.String()
	if f.Shape != config.Opaque && f.Ref != nil {
		s += " from " + f.Ref.String()
	}
	if f.Presence == config.Unknown {
		s += "?"
	}
	return s
}
