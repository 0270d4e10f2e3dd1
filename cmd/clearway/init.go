package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/overpass"
	"github.com/clearway-sim/clearway/internal/starter"
)

func initCommand() *cobra.Command {
	var out, bbox, server string
	command := &cobra.Command{
		Use:   "init {MAP | --bbox W,S,E,N}",
		Short: "Write a first scenario for a map, or download the map too",
		Long: "Init writes a commented scenario that runs as it is, and a schema beside it for your editor. With\n" +
			"--bbox it first downloads the map, and names it after the scenario. It never replaces a file.",
		Args: func(command *cobra.Command, args []string) error {
			switch downloads := command.Flags().Changed("bbox"); {
			case downloads && len(args) > 0:
				return errors.New("name a map or give --bbox, not both; write the box with no spaces")
			case !downloads && len(args) != 1:
				return errors.New("name one map file, or give --bbox west,south,east,north")
			case !downloads && command.Flags().Changed("server"):
				return errors.New("--server applies only with --bbox")
			}
			return nil
		},
		RunE: work(func(command *cobra.Command, args []string) error {
			out = filepath.Clean(out)
			if err := starter.CheckFree(out); err != nil {
				return err
			}
			if len(args) == 0 {
				args = []string{strings.TrimSuffix(out, filepath.Ext(out)) + ".osm.gz"}
				if err := download(command, bbox, server, args[0]); err != nil {
					return err
				}
			}
			if err := starter.Write(command.Context(), args[0], out); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Wrote %s. Its people and its zone are guesses, to be edited.\n"+
				"See it:  clearway check %[2]s --map map.html\nRun it:  clearway run %[2]s --out results\n", out, shellWord(out))
			return err
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&out, "out", "o", "scenario.yaml", "the scenario's `file`")
	flags.StringVar(&bbox, "bbox", "", "download the map of this box, as `west,south,east,north` in degrees")
	flags.StringVar(&server, "server", overpass.PublicServer, "the Overpass API `address` to download from")
	completeNoFiles(command, "bbox")
	completeNoFiles(command, "server")
	return command
}

func download(command *cobra.Command, bbox, server, path string) error {
	box, err := overpass.ParseBox(bbox, fault.Place{Item: "--bbox"})
	if err != nil {
		return err
	}
	client, err := overpass.NewClient(server, version(), fault.Place{Item: "--server"})
	if err != nil {
		return err
	}
	client.Notify = func(message string) { command.PrintErrln(message) }
	command.PrintErrln("Downloading the map, which can take a few minutes.")
	if err := client.Download(command.Context(), box, path); err != nil {
		return err
	}
	command.PrintErrf("Saved %s. Its data is © OpenStreetMap contributors, under the ODbL.\n", path)
	return nil
}
