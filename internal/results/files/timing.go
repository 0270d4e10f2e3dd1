package files

import (
	"io"

	"github.com/clearway-sim/clearway/internal/results/outdir"
)

// Timing is what a run cost. It is the one result that differs between runs.
type Timing struct {
	Threads         int     `json:"threads"`
	WallS           float64 `json:"wall_s"`
	CPUS            float64 `json:"cpu_s"`
	PeakMemoryBytes int64   `json:"peak_memory_bytes"`
	Phases          []Span  `json:"phases"`
	Systems         []Span  `json:"systems"`
}

// Span is the cost of one phase of a run, or of one system of the simulation.
type Span struct {
	Name  string  `json:"name"`
	WallS float64 `json:"wall_s"`
	CPUS  float64 `json:"cpu_s"`
}

// WriteTiming stages timing.json.
func WriteTiming(batch *outdir.Batch, t Timing) error {
	t.Phases, t.Systems = append([]Span{}, t.Phases...), append([]Span{}, t.Systems...) // Never null.
	return batch.Write("timing.json", func(w io.Writer) error {
		return writeJSON(w, struct {
			Generator string `json:"generator"`
			Timing
		}{"Clearway", t})
	})
}
