package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// scenarioArgument makes a command take one scenario file, and changes to it.
func scenarioArgument(command *cobra.Command, overrides *[]string) {
	command.Args = func(_ *cobra.Command, args []string) error {
		switch len(args) {
		case 0:
			return errors.New("name a scenario file")
		case 1:
			return nil
		}
		return fmt.Errorf("name one scenario file, not %d: %q", len(args), args)
	}
	command.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return []string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt
	}
	command.Flags().StringArrayVar(overrides, "set", nil, "change the scenario, as `key.path=value`; may be repeated")
}

func outFlag(command *cobra.Command, out *string, byDefault, usage string) {
	command.Flags().StringVarP(out, "out", "o", byDefault, usage)
	cobra.CheckErr(command.MarkFlagDirname("out"))
	command.PreRunE = func(*cobra.Command, []string) error {
		if *out == "" {
			return errors.New("name a folder for the results with --out")
		}
		return nil
	}
}
