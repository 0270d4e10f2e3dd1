package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/clearway-sim/clearway"
)

func workerCommand() *cobra.Command {
	var (
		worker  clearway.Worker
		threads uint64
	)
	command := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Join a cluster, and work on its runs and studies",
		Long: "Worker does its share of whatever is run with --nats on the same server. It needs no files of its own.\n" +
			"On SIGTERM or Ctrl-C it hands its work over, and ends.",
		Example: "  clearway worker --nats tls://nats.example.org:4222 --nats-creds worker.creds",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			if worker.NATS.URL == "" && !worker.IsChild {
				return errors.New("name a NATS server with --nats")
			}
			return nil
		},
		RunE: work(func(command *cobra.Command, _ []string) error {
			limitThreads(threads, &clearway.Cluster{})
			// A child's parent tells the user all that matters.
			if !worker.IsChild {
				worker.Notice = clusterNotices(command, nil)
			}
			return worker.Do(command.Context())
		}),
	}
	natsFlags(command, &worker.NATS, &worker.Wait, "wait up to `T` for NATS before leaving a job (default 2m)")
	numberFlag(command, &threads, "threads", "use at most `N` threads (default: one for each processor)")
	flags := command.Flags()
	flags.StringVar(&worker.Name, "name", "", "go by this `name` (default: the host's, and the process's id)")
	flags.BoolVar(&worker.IsChild, "child", false, "")
	cobra.CheckErr(flags.MarkHidden("child"))
	completeNoFiles(command, "name")
	return command
}
