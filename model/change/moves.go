package change

import (
	"regexp"
	"slices"
	"strings"

	"akswiz/model/config"
)

// destination returns where the moved blocks that are new in next put what state holds at an address.
func destination(address config.Address, old, next *config.Config) config.Address {
	if len(next.Moves) == 0 {
		return address
	}
	left := slices.DeleteFunc(slices.Clone(next.Moves), func(m config.Move) bool {
		return slices.ContainsFunc(old.Moves, func(done config.Move) bool { return done.From == m.From && done.To == m.To }) && old.At(m.From) == nil
	})
	for {
		i := slices.IndexFunc(left, func(m config.Move) bool { return covers(m, address) })
		if i < 0 {
			return address
		}
		address = left[i].To + address[len(left[i].From):]
		left = slices.Delete(left, i, i+1)
	}
}

// covers reports that a move takes the address along. One that names no key moves every instance.
func covers(m config.Move, address config.Address) bool {
	rest, found := strings.CutPrefix(string(address), string(m.From))
	keyed := strings.HasSuffix(string(m.From), "]") || strings.HasSuffix(string(m.To), "]")
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[' && !keyed)
}

// slot is the same for two addresses that Terraform joins by itself when a resource gains or loses
// count. It does no such thing for a module.
func slot(address config.Address) config.Address {
	return config.Address(strings.TrimSuffix(string(address), "[0]"))
}

// isAmong reports that one of the addresses names that instance, its block or a module around it.
func isAmong(addresses []config.Address, address config.Address) bool {
	return slices.ContainsFunc(addresses, func(a config.Address) bool {
		return covers(config.Move{From: a}, address) || covers(config.Move{From: a}, config.Address(keys.ReplaceAllString(string(address), "")))
	})
}

var keys = regexp.MustCompile(`\[(\d+|"(\\.|[^"\\])*")\]`)
