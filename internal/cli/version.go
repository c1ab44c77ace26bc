package cli

import (
	"runtime/debug"
	"strings"
)

// release is set by the linker in a release build.
var release string

// version is the release, or else the tag or commit that Go recorded when it built from a checkout.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		if recorded, has := strings.CutPrefix(build.Main.Version, "v"); has {
			return recorded
		}
	}
	return "devel"
}
