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
	"github.com/clearway-sim/clearway/internal/results/report"
	"github.com/clearway-sim/clearway/internal/words"
)

func runCommand() *cobra.Command {
	var (
		job           clearway.Job
		seed, threads uint64
		quiet         bool
	)
	command := &cobra.Command{
		Use:   "run SCENARIO --out DIR",
		Short: "Run a scenario, and write its report and result files",
		Example: "  clearway run plan.yaml --out results\n" +
			"  clearway run plan.yaml --out rain --set 'traffic.weather={capacity: 0.9, speed: 0.9}'\n" +
			"  clearway run plan.yaml --out results --stop-at 2h\n" +
			"  clearway run plan.yaml --out results --resume results/checkpoint",
		RunE: work(func(command *cobra.Command, args []string) error {
			if job.Scenario = args[0]; command.Flags().Changed("seed") {
				job.Seed = &seed
			}
			job.Threads = limitThreads(threads, &job.Cluster)
			return perform(command, job, quiet)
		}),
	}
	scenarioArgument(command, &job.Overrides)
	outFlag(command, &job.Out, "", "the `folder` for the results (required)")
	numberFlag(command, &seed, "seed", "use seed `N`, not the scenario's")
	numberFlag(command, &threads, "threads", "use at most `N` threads (default: one for each processor)")
	checkpointFlags(command, &job)
	clusterFlags(command, &job.Cluster)
	modsFlag(command, &job.ModFolders)
	flags := command.Flags()
	flags.BoolVar(&job.People, "people", false, "also write people.csv, with a row a person")
	flags.BoolVarP(&quiet, "quiet", "q", false, "print only errors")
	return command
}

// perform does a job, and tells the user how it goes and what it found.
func perform(command *cobra.Command, job clearway.Job, quiet bool) error {
	var bar *progressBar
	if !quiet {
		if bar = newProgressBar(); bar != nil {
			job.Progress = bar.showTally
		}
		job.Notice = func(text string) {
			bar.clear()
			command.PrintErrln(words.Printable(text))
		}
		if len(job.ModFolders) > 0 {
			job.Log = noticeLog(job.Notice)
		}
	}
	job.Cluster.Notice = clusterNotices(command, bar)
	summary, err := job.Do(command.Context())
	bar.clear()
	if stopped, ok := errors.AsType[*clearway.Stopped](err); ok {
		return explainStop(command, job, stopped, quiet)
	}
	if err != nil || quiet {
		return err
	}
	for _, warning := range summary.Warnings {
		command.PrintErrln("Warning:", words.Printable(results.DescribeWarning(warning)))
	}
	_, err = fmt.Fprint(command.OutOrStdout(), brief(summary, filepath.Join(job.Out, files.ReportName)))
	return err
}

// brief is the summary for a terminal.
func brief(s *clearway.Summary, reportPath string) string {
	lines := []string{
		s.Name + ": " + report.Headline(s) + ".",
		fmt.Sprintf("  %s of %s safe; %s drive %s km", words.Count(s.People.Safe),
			words.Plural(s.People.Evacuees, "evacuee", "evacuees"), words.Plural(s.Traffic.Cars, "car", "cars"),
			words.Amount(s.Traffic.VehicleKm)),
	}
	if len(s.Bottlenecks) > 0 && s.Bottlenecks[0].DelayCausedVehH > 0 {
		worst := s.Bottlenecks[0]
		lines = append(lines, fmt.Sprintf("  Worst bottleneck: %s, which costs %s vehicle-hours", report.RoadName(worst),
			words.Amount(worst.DelayCausedVehH)))
	}
	if s.Harm.Caught > 0 {
		lines = append(lines, "  "+words.People(s.Harm.Caught)+" caught by a hazard")
	}
	for _, left := range s.LeftBehind {
		who := words.People(left.People) + " " + left.Outcome
		if left.Outcome == "casualty" {
			who = words.Plural(left.People, "casualty", "casualties")
		}
		lines = append(lines, fmt.Sprintf("  %s. %s", who, left.Explanation))
	}
	var text strings.Builder
	for _, line := range append(lines, "Report: "+reportPath) {
		text.WriteString(words.Printable(line) + "\n")
	}
	return text.String()
}
