package cli

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"akswiz/internal/report"
	"akswiz/model/change"
	"akswiz/model/cluster"
)

type impactFormat string

var impactWriters = map[impactFormat]func(io.Writer, []change.Impact) error{
	"text": report.ImpactText, "json": report.ImpactJSON, "markdown": report.ImpactMarkdown,
}

func newDiff() *cobra.Command {
	var (
		base   string
		failOn change.Threshold
		format impactFormat = "text"
	)
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | --base REF [DIR]}",
		Short: "Say what an edit does to a live cluster",
		Long: `Says what going from OLD to NEW does to a cluster that was made from OLD: what Terraform will
plan, whether Azure then reimages nodes or refuses, and the safe way there.

OLD and NEW are folders of Terraform, or answers files. No state and no Azure login is needed.`,
		Example: `  akswiz diff old/ new/
  akswiz diff --base origin/main --fail-on replace --format markdown envs/prod`,
	}
	options := variableFlags(cmd)
	cmd.Flags().StringVar(&base, "base", "", "take OLD from git: DIR as it is in `REF`")
	choiceFlag(cmd, &failOn, "fail-on", "exit 1 on a replacement, deletion, refusal or unknown action; reimage: on a reimage too", change.OnReplace, change.OnReimage)
	choiceFlag(cmd, &format, "format", "how to print the result", "text", "json", "markdown")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch fromGit := cmd.Flags().Changed("base"); {
		case fromGit && base == "":
			return errors.New("--base needs a branch, tag or commit")
		case fromGit && len(args) > 1:
			return errors.New("with --base, diff takes at most one folder")
		case !fromGit && len(args) != 2:
			return errors.New("diff takes OLD and NEW, or --base REF [DIR]")
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var old, next *side
		var err error
		if base == "" {
			old, next, err = readSides(cmd.ErrOrStderr(), args[0], args[1], *options)
		} else {
			old, next, err = readSidesFromGit(cmd.ErrOrStderr(), base, append(args, ".")[0], *options)
		}
		if err != nil {
			return err
		}
		if err := checkDeclared(options.Inputs, slices.Concat(old.Variables, next.Variables)); err != nil {
			return err
		}
		impacts := change.Roots(old.Config, next.Config, cluster.Intent{Today: time.Now()})
		for i := range impacts {
			impacts[i].Heed(next.findings)
		}
		if err := impactWriters[format](cmd.OutOrStdout(), impacts); err != nil {
			return err
		}
		if slices.ContainsFunc(impacts, func(i change.Impact) bool { return i.Reaches(failOn) }) {
			return exitBroken
		}
		return nil
	}
	return cmd
}
