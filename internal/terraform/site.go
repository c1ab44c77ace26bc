package terraform

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"akswiz/model/config"
)

// site is a module at one place in the tree of calls, whatever the number of its instances.
type site struct {
	*module
	parent *site
	// call is the parent's module block.
	call *declaration
	// prefix starts the addresses of its blocks: "module.network.".
	prefix config.Address
	// calls has an entry for each module block, and children for those that are followed.
	calls    map[*declaration]*config.Call
	children map[*declaration]*site
	needs    map[*declaration][]config.Address
}

// maxCallDepth bounds modules within modules, which a symbolic link can make endless.
const maxCallDepth = 32

// plant loads the module of a site and all below it. It returns nil after a problem.
func (r *reader) plant(s *site, dir string, at *hcl.Range) *site {
	depth := 0
	for above := s.parent; above != nil; above = above.parent {
		if depth++; above.dir == dir {
			r.Stop(*at, "The module calls itself", fmt.Sprintf("%s leads back to %s.", strings.TrimSuffix(string(s.prefix), "."), filepath.ToSlash(dir)))
		}
	}
	if depth > maxCallDepth {
		r.Stop(*at, "Modules are nested too deeply", fmt.Sprintf("The limit is %d levels.", maxCallDepth))
	}
	_, seen := r.modules[dir]
	if s.module = r.load(dir, at); s.module == nil {
		return nil
	}
	if !seen {
		r.checkLocals(s.module)
	}
	s.calls, s.children, s.needs = map[*declaration]*config.Call{}, map[*declaration]*site{}, map[*declaration][]config.Address{}
	for _, d := range s.order {
		if d.keyword != "module" {
			continue
		}
		r.count(d.header)
		child := &site{parent: s, call: d, prefix: s.prefix + config.Address(d.name) + "."}
		call, childDir := r.locate(child)
		if childDir != "" && (r.Skip == nil || !r.Skip(*call)) && r.plant(child, childDir, &d.meta["source"].SrcRange) != nil {
			call.Followed, s.children[d] = true, child
		}
		s.calls[d] = call
	}
	return s
}

// each visits a site and those below it.
func (s *site) each(visit func(*site)) {
	visit(s)
	for _, d := range s.order {
		if child := s.children[d]; child != nil {
			child.each(visit)
		}
	}
}

// key is the site's name in the manifest of installed modules: "network.subnet".
func (s *site) key() string {
	if s.parent.parent == nil {
		return s.call.labels[0]
	}
	return s.parent.key() + "." + s.call.labels[0]
}

var localSource = regexp.MustCompile(`^\.\.?([/\\]|$)`)

// locate describes a site's call, and returns its folder if it has one here.
func (r *reader) locate(s *site) (call *config.Call, dir string) {
	call = &config.Call{Source: constant(s.call.meta["source"])}
	if version := s.call.meta["version"]; version != nil {
		call.Releases, _ = releasesAt(constant(version), version.SrcRange)
	}
	if localSource.MatchString(call.Source) {
		return call, filepath.Join(s.parent.dir, strings.ReplaceAll(call.Source, `\`, "/"))
	}
	// What is installed counts only while it is what the call asks for.
	installed, ok := r.installed[s.key()]
	if !ok || call.Source == "" || !strings.HasSuffix(plainSource(installed.Source), plainSource(call.Source)) {
		return call, ""
	}
	if release, err := config.ParseReleases(installed.Version); err == nil {
		if !call.Releases.Admits(release.From) {
			return call, ""
		}
		release.Origin = call.Releases.Origin
		call.Releases = release
	}
	dir = filepath.Join(r.dir, installed.Dir)
	if names, _ := r.Files.List(dir); !slices.ContainsFunc(names, IsConfigFile) {
		return call, ""
	}
	return call, dir
}

// plainSource drops what terraform init adds to a source, or spells otherwise.
var plainSource = strings.NewReplacer("git::", "", "https://", "", "ssh://", "", ".git", "", ":", "/").Replace

// installation is an entry of the manifest that terraform init writes.
type installation struct{ Key, Source, Version, Dir string }

// dataDir is where terraform init keeps what it downloads.
const dataDir = ".terraform"

// IsInstalled reports that a file is terraform init's copy, and not the user's own.
func IsInstalled(name string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(name), "/"), dataDir)
}

func (r *reader) readManifest() {
	name := filepath.Join(r.dir, dataDir, "modules", "modules.json")
	source, err := r.readFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	var manifest struct{ Modules []installation }
	if err == nil {
		err = json.Unmarshal(source, &manifest)
	}
	if err != nil {
		r.problems = append(r.problems, unreadable(name, err, nil))
	}
	r.installed = map[string]installation{}
	for _, installed := range manifest.Modules {
		r.installed[installed.Key] = installed
	}
}
