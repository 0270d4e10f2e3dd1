package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/clearway-sim/clearway"
)

func checkCommand() *cobra.Command {
	var overrides []string
	command := &cobra.Command{
		Use:   "check SCENARIO",
		Short: "Read a scenario and its files, and say what is in them and what is wrong",
		RunE: work(func(command *cobra.Command, args []string) error {
			town, err := clearway.Load(command.Context(), args[0], overrides...)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(command.OutOrStdout(), town.Describe())
			return err
		}),
	}
	scenarioArgument(command, &overrides)
	return command
}
