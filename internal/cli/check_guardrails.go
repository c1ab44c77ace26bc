package cli

import (
	"bytes"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"akswiz/internal/check"
	"akswiz/internal/diagnostic"
	"akswiz/model/rules"
)

// guardrailShelf finds the guardrails of each root, and reads each file once. Roots ask at the same time.
type guardrailShelf struct {
	// flag is the file that --guardrails names.
	flag string

	mutex sync.Mutex
	read  map[string]*guardrailFile
}

type guardrailFile struct {
	check.Guardrails
	said bytes.Buffer
}

func (s *guardrailShelf) of(dir string) check.Guardrails {
	name := s.flag
	if name == "" {
		if name = nearestGuardrails(dir); name == "" {
			return check.Guardrails{}
		}
	}
	name = filepath.Clean(name)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.read[name] == nil {
		file := &guardrailFile{Guardrails: check.Guardrails{Sources: diagnostic.Sources{}}}
		file.Rules, file.Problems = loadGuardrails(&file.said, s.flag, dir, file.Sources)
		s.read[name] = file
	}
	return s.read[name].Guardrails
}

func (s *guardrailShelf) rules() []*rules.Rule {
	var all []*rules.Rule
	for _, file := range s.read {
		all = append(all, file.Rules...)
	}
	return all
}

// announce says which files were used, in an order that does not depend on which root asked first.
func (s *guardrailShelf) announce(stderr io.Writer) {
	for _, name := range slices.Sorted(maps.Keys(s.read)) {
		_, _ = s.read[name].said.WriteTo(stderr) // There is nowhere else to say it.
	}
}
