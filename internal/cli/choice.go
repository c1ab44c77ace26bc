package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"akswiz/model/text"
)

// choice is a flag that takes one of a few words.
type choice[S ~string] struct {
	value   *S
	options []S
}

// choiceFlag adds such a flag, with its completion. What value holds is the default.
func choiceFlag[S ~string](cmd *cobra.Command, value *S, name, usage string, options ...S) {
	c := choice[S]{value, options}
	cmd.Flags().Var(c, name, usage)
	complete(cmd, name, cobra.FixedCompletions(c.words(), cobra.ShellCompDirectiveNoFileComp))
}

// complete gives a flag its completion. Cobra refuses only a flag that does not exist or has one.
func complete(cmd *cobra.Command, flag string, f cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, f))
}

func (c choice[S]) String() string { return string(*c.value) }

func (c choice[S]) Type() string { return strings.Join(c.words(), "|") }

func (c choice[S]) Set(word string) error {
	if !slices.Contains(c.options, S(word)) {
		return fmt.Errorf("it takes %s.%s", text.Or(c.options), text.DidYouMean(word, c.options))
	}
	*c.value = S(word)
	return nil
}

func (c choice[S]) words() []string {
	words := make([]string, len(c.options))
	for i, option := range c.options {
		words[i] = string(option)
	}
	return words
}
