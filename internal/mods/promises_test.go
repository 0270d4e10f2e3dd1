package mods_test

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/clearway-sim/clearway/engine/pacing"
	"github.com/clearway-sim/clearway/internal/apirecord"
	"github.com/clearway-sim/clearway/internal/expect"
	"github.com/clearway-sim/clearway/internal/mods"
)

func TestPromisesToScriptsAreKept(t *testing.T) {
	var log bytes.Buffer
	dirs := append(scripts(t, "quitter", "def init(loader):\n  off(reason = 'done')"), "testdata/surveyor")
	e := start(t, sourceOf(t, street(t), atOnce),
		mods.Config{Dirs: dirs, Live: true, Log: slog.New(slog.NewJSONHandler(&log, nil))})
	finish(t, e)
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer stop()
		server := pacing.Server{
			Loop: pacing.Loop{Rate: 60, Hooks: e.Options().Mods.Pacing(), Tick: func(int, int) {}},
			Pass: func() pacing.Activity { return pacing.Activity{} },
		}
		expect.NoError(t, server.Run(ctx))
	})

	var lines []string
	for line := range bytes.Lines(log.Bytes()) {
		var record struct{ Level, Text string }
		if expect.NoError(t, json.Unmarshal(line, &record)); record.Level == slog.LevelError.String() {
			t.Errorf("a script that once ran now fails: %s", line)
		}
		if record.Text != "" {
			lines = append(lines, record.Text)
		}
	}
	expect.NoError(t, apirecord.Check("../../api/hooks.txt", lines))
}
