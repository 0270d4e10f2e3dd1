package main

import (
	"log/slog"
	"strings"

	"github.com/spf13/cobra"
)

func modsFlag(command *cobra.Command, folders *[]string) {
	command.Flags().StringArrayVar(folders, "mods", nil, "load the script mod in this `folder`, or each one within it")
	cobra.CheckErr(command.MarkFlagDirname("mods"))
}

// noticeLog returns a log for a terminal, where the time of day and the level would be clutter.
func noticeLog(notice func(line string)) *slog.Logger {
	return slog.New(slog.NewTextHandler(lineWriter(notice), &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey || a.Key == slog.LevelKey {
				return slog.Attr{}
			}
			return a
		},
	}))
}

// lineWriter relies on a log's handler writing one whole record at a time.
type lineWriter func(line string)

func (w lineWriter) Write(record []byte) (int, error) {
	w(strings.TrimSuffix(string(record), "\n"))
	return len(record), nil
}
