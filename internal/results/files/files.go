// Package files writes a run's findings as the result files.
package files

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/outdir"
	"github.com/clearway-sim/clearway/internal/results/report"
)

// The names of the files that callers refer to.
const (
	ReportName = "report.html"
	// PeopleName is written only on request. Pass it to Batch.Check before the run.
	PeopleName = "people.csv"
	// VehiclesName is written only if there is a fleet, and MarginsName only if there are hazards.
	VehiclesName = "vehicles.csv"
	MarginsName  = "margins.csv"
)

type file struct {
	name  string
	write func(io.Writer, *findings.Findings) error
}

// Write stages every result file that the findings call for, but for timing.json. It does not commit.
func Write(ctx context.Context, batch *outdir.Batch, f *findings.Findings, withPeople bool) error {
	list := []file{
		{"summary.json", writeSummary},
		{ReportName, report.Write},
		{"timeline.csv", writeTimeline},
		{"roads.geojson", writeRoads},
	}
	if withPeople {
		list = append(list, file{PeopleName, writePeople})
	}
	if len(f.Summary.Rescue.Vehicles) > 0 {
		list = append(list, file{VehiclesName, writeVehicles})
	}
	if len(f.Backdrop.Hazards) > 0 {
		list = append(list, file{MarginsName, writeMargins})
	}
	errs := make([]error, len(list))
	var group sync.WaitGroup
	for i, file := range list {
		group.Go(func() {
			errs[i] = batch.Write(file.name, func(w io.Writer) error { return file.write(stoppable{ctx, w}, f) })
		})
	}
	group.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// stoppable fails once its context is done, which ends a long file early.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(p)
}

func writeSummary(w io.Writer, f *findings.Findings) error { return WriteJSON(w, &f.Summary) }

// WriteJSON writes a value as every JSON result is written: indented, and with <, > and & left as they are.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// OptionalNames lists the files that only some runs write.
func OptionalNames(withPeople, withFleet, withHazards bool) (names []string) {
	for i, wanted := range [...]bool{withPeople, withFleet, withHazards} {
		if wanted {
			names = append(names, [...]string{PeopleName, VehiclesName, MarginsName}[i])
		}
	}
	return names
}
