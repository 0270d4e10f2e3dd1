package server

import (
	"bytes"
	"net/http"
	"sync"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/inputs"
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/results/files"
	"github.com/clearway-sim/clearway/internal/results/report"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// download is a file that is made from a copy of the run.
type download struct {
	name, contentType string
	write             func(*bytes.Buffer, *inputs.Inputs, *exercise.Exercise) error
}

var (
	reportFile   = download{"report.html", htmlType, writeReport}
	summaryFile  = download{"summary.json", jsonType, writeSummary}
	scenarioFile = download{"scenario.yaml", yamlType, writeScenario}
)

func writeReport(w *bytes.Buffer, _ *inputs.Inputs, run *exercise.Exercise) error {
	found, err := results.Collect(run.Sim.Town(), run.Sim)
	if err != nil {
		return err
	}
	return report.Write(w, found)
}

func writeSummary(w *bytes.Buffer, _ *inputs.Inputs, run *exercise.Exercise) error {
	found, err := results.Collect(run.Sim.Town(), run.Sim)
	if err != nil {
		return err
	}
	return files.WriteJSON(w, &found.Summary)
}

func writeScenario(w *bytes.Buffer, in *inputs.Inputs, run *exercise.Exercise) error {
	text, err := scenario.Edited(in.Text, in.Overrides, run.Sim.Commands())
	w.Write(text)
	return err
}

// copied keeps the files of one moment, so that a whole room can download them for the price of one.
type copied struct {
	sync.Mutex
	moment moment
	files  map[string]*payload
}

type moment struct {
	beat     cadence.Beat
	revision int
}

func (s *server) fromCopy(file download) func(*request) (*payload, error) {
	return func(r *request) (*payload, error) {
		status, err := s.city.Status(r.Context())
		if err != nil {
			return nil, err
		}
		c := &s.copied
		c.Lock()
		defer c.Unlock()
		// Files of a later moment were made while this request waited, and will do.
		if now := (moment{status.Frame.Beat(), status.Revision}); c.moment.isBefore(now) || status.Seeking {
			c.moment, c.files = now, map[string]*payload{}
		}
		if c.files[file.name] != nil {
			return c.files[file.name], nil
		}
		if !s.copies.Allow() {
			return nil, refuse(http.StatusTooManyRequests, "over %d new download a second; try again", copiesPerSecond)
		}
		var text bytes.Buffer
		write := func(run *exercise.Exercise) error { return file.write(&text, s.city.Source().Inputs, run) }
		if err := s.city.WithCopy(r.Context(), write); err != nil {
			return nil, err
		}
		body := newPayload(file.contentType, text.Bytes())
		body.filename, c.files[file.name] = file.name, body
		return body, nil
	}
}

func (m moment) isBefore(other moment) bool {
	return m.revision < other.revision || m.revision == other.revision && m.beat < other.beat
}

func (s *server) commandLog(r *request) (*payload, error) {
	text, err := s.city.Log(r.Context())
	body := newPayload("application/jsonl", text)
	body.filename = "commands.jsonl"
	return body, err
}
