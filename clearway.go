// Package clearway estimates how long it takes to evacuate a real place, where its roads jam and who is left behind.
//
//   - To run a scenario file and write its results, fill in a [Job].
//   - To run it many times, or to watch it, [Load] its [Town] once, [Town.Start] each [Run] and [Run.Step] it.
//
// A scenario and a seed give the same results on any machine and any number of threads.
package clearway

import (
	"context"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Summary holds the figures of summary.json, field for field.
type Summary = findings.Summary

// Tally counts the evacuees at one time, like a row of timeline.csv.
type Tally = findings.Minute

// IsInputError reports whether err is one that the user can mend by changing a file or an option.
func IsInputError(err error) bool { return fault.IsInput(err) }

// Town is a scenario with all its files read. Any number of runs may share it, also at once.
type Town struct{ town *town.Town }

// Load reads a scenario file and all that it names. Each override is written key.path=value.
func Load(ctx context.Context, path string, overrides ...string) (*Town, error) {
	s, err := scenario.Load(path, overrides)
	if err != nil {
		return nil, err
	}
	t, err := town.Load(ctx, s, roads.ModelGrid)
	if err != nil {
		return nil, err
	}
	return &Town{t}, nil
}

// Describe says in a few lines of plain text what was found in the files, and what is doubtful.
func (t *Town) Describe() string { return results.DescribeTown(t.town) }

// Options says how to run.
type Options struct {
	// Seed replaces the scenario's, unless it is nil.
	Seed *uint64
	// Threads is the most that the simulation uses. 0 means one for each processor. It never changes the results.
	Threads int
}

// Run is one evacuation of a town. Its methods must not be called at once from several goroutines.
type Run struct {
	town *town.Town
	sim  *sim.Sim
}

// Start returns a run at its start. Close it afterwards.
func (t *Town) Start(options Options) (*Run, error) { return t.start(options, nil) }

func (t *Town) start(options Options, clockNs func() int64) (*Run, error) {
	if options.Threads < 0 {
		return nil, fault.Place{Item: "threads"}.Errorf("%d is below 0", options.Threads).Fix("use 0 for every processor")
	}
	seed := t.town.Scenario.Seed
	if options.Seed != nil {
		seed = *options.Seed
	}
	s, err := sim.New(t.town, sim.Options{Seed: seed, Threads: options.Threads, ClockNs: clockNs})
	if err != nil {
		return nil, err
	}
	return &Run{t.town, s}, nil
}

// Step runs the next five seconds in which anything happens. It reports false, having run none, once the run is over.
func (r *Run) Step() bool { return r.sim.Step() }

// Tally counts the evacuees now. Its time is rounded up to a minute.
func (r *Run) Tally() Tally { return results.Tally(r.sim) }

// Summary takes a census of the run as it stands.
func (r *Run) Summary() (*Summary, error) {
	f, err := results.Collect(r.town, r.sim)
	if err != nil {
		return nil, err
	}
	return &f.Summary, nil
}

// Close stops the run's goroutines. Its results can still be read.
func (r *Run) Close() { r.sim.Close() }
