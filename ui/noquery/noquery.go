// Package noquery keeps bubbletea from asking the terminal for its background colour. It asks while
// the program starts, whatever the command, and waits five seconds for a terminal that does not answer.
//
// Go initialises packages in the order of their import paths, so this one runs before bubbletea's as
// long as the module's name sorts before "github.com". The theme's colours suit either background.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
