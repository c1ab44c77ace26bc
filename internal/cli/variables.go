package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"akswiz/internal/terraform"
	"akswiz/model/config"
	"akswiz/model/modules"
	"akswiz/model/text"
)

// readOptions are those for reading Terraform as it would run here.
func readOptions() terraform.Options {
	return terraform.Options{Environ: os.Environ(), Skip: func(c config.Call) bool { return modules.Recognizes(c.Source) }}
}

// variableFlags adds --var and --var-file, and returns the options that they fill in their order.
func variableFlags(cmd *cobra.Command) *terraform.Options {
	options := readOptions()
	cmd.Flags().Func("var", "give a variable a value, as `NAME=VALUE`; repeatable", func(assignment string) error {
		name, value, found := strings.Cut(assignment, "=")
		if !found || name == "" {
			return errors.New("write NAME=VALUE")
		}
		options.Inputs = append(options.Inputs, terraform.Input{Name: name, Value: value})
		return nil
	})
	cmd.Flags().Func("var-file", "read values of variables from `FILE`; repeatable", func(file string) error {
		if file == "" {
			return errors.New("name a file")
		}
		options.Inputs = append(options.Inputs, terraform.Input{File: file})
		return nil
	})
	return &options
}

// checkDeclared refuses a --var that names no variable, as Terraform does.
func checkDeclared(inputs []terraform.Input, declared []string) error {
	for _, input := range inputs {
		if input.File == "" && !slices.Contains(declared, input.Name) {
			return fmt.Errorf("--var: no variable is named %q.%s", input.Name, text.DidYouMean(input.Name, declared))
		}
	}
	return nil
}
