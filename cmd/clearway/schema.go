package main

import (
	"github.com/spf13/cobra"

	"github.com/clearway-sim/clearway/internal/scenario"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "schema [scenario|study]",
		Short:     "Print a JSON Schema, with which an editor completes and checks keys",
		ValidArgs: []string{"scenario", "study"},
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: work(func(command *cobra.Command, args []string) error {
			schema := scenario.Schema
			if len(args) == 1 && args[0] == "study" {
				schema = scenario.StudySchema
			}
			_, err := command.OutOrStdout().Write(schema())
			return err
		}),
	}
}
