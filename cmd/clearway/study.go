package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clearway-sim/clearway"
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/results/files"
	"github.com/clearway-sim/clearway/internal/results/studyreport"
	"github.com/clearway-sim/clearway/internal/words"
)

func studyCommand() *cobra.Command {
	var (
		study   clearway.Study
		threads uint64
		quiet   bool
	)
	command := &cobra.Command{
		Use:   "study STUDY --out DIR",
		Short: "Run variants of a scenario over many seeds, and compare them",
		Long: "Study runs each variant of a scenario with the same seeds, and reports how they differ. If it is\n" +
			"interrupted, the same command goes on from the runs that had finished.",
		Example: "  clearway study study.yaml --out results",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one study file")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: work(func(command *cobra.Command, args []string) error {
			study.File, study.Threads = args[0], limitThreads(threads, &study.Cluster)
			if quiet {
				study.Cluster.Notice = clusterNotices(command, nil)
				_, err := study.Do(command.Context())
				return err
			}
			return conduct(command, study)
		}),
	}
	outFlag(command, &study.Out, "", "the `folder` for the results (required)")
	numberFlag(command, &threads, "threads", "do at most `N` runs at once (default: one for each processor)")
	clusterFlags(command, &study.Cluster)
	command.Flags().BoolVarP(&quiet, "quiet", "q", false, "print only errors")
	return command
}

// conduct does a study, and tells the user how it goes and what it found.
func conduct(command *cobra.Command, study clearway.Study) error {
	var reached clearway.StudyProgress
	bar := newProgressBar()
	study.Cluster.Notice = clusterNotices(command, bar)
	study.Progress = func(p clearway.StudyProgress) {
		if reached = p; p.Reused > 0 && p.Done == p.Reused {
			bar.clear()
			command.PrintErrln("Kept from before:", runsOf(p))
		}
		if bar != nil {
			bar.show(runsOf(p), p.Done, p.Total)
		}
	}
	comparison, err := study.Do(command.Context())
	if bar.clear(); err != nil {
		if reached.Done > 0 {
			command.PrintErrln("Kept for the next attempt:", runsOf(reached))
		}
		return err
	}
	for _, warning := range studyreport.Warnings(comparison) {
		text := results.DescribeWarning(warning.Warning)
		if warning.Where != "" {
			text = warning.Where + ": " + text
		}
		command.PrintErrln("Warning:", words.Printable(text))
	}
	var text strings.Builder
	for _, sentence := range studyreport.Headline(comparison) {
		text.WriteString(words.Printable(sentence.Text) + ".\n")
	}
	text.WriteString("Report: " + words.Printable(filepath.Join(study.Out, files.ReportName)) + "\n")
	_, err = fmt.Fprint(command.OutOrStdout(), text.String())
	return err
}

func runsOf(p clearway.StudyProgress) string {
	return words.Count(p.Done) + " of " + words.Plural(p.Total, "run", "runs")
}
