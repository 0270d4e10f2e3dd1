package clearway

import (
	"context"
	"log/slog"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/mods"
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/town"
)

// Summary holds the figures of summary.json, field for field: clearance_s.p90 is ClearanceS.P90, and null is nil.
// docs/results.md explains each. Its method IsUnfinished reports whether the run timed out or is still under way.
type Summary = findings.Summary

// Tally counts the evacuees at one time, like a row of timeline.csv. Its fields are TimeS, and Evacuees, which is the
// sum of Waiting, Moving, Safe, Trapped and Casualties.
type Tally = findings.Minute

// IsInputError reports whether err is one that the user can mend by changing a file or an option.
func IsInputError(err error) bool { return fault.IsInput(err) }

// Town is a scenario with all its files read. Any number of runs may share it, also at once.
type Town struct {
	town   *town.Town
	source *exercise.Source
}

// Load reads a scenario file and all that it names. Each override is written key.path=value.
func Load(ctx context.Context, path string, overrides ...string) (*Town, error) {
	source, err := exercise.Load(ctx, path, overrides)
	if err != nil {
		return nil, err
	}
	return &Town{source.Town, source}, nil
}

// Describe says in a few lines of plain text what was found in the files, and what is doubtful.
func (t *Town) Describe() string { return results.DescribeTown(t.town) }

// Options says how to run.
type Options struct {
	// Seed replaces the scenario's, unless it is nil.
	Seed *uint64
	// Threads is the most that the simulation uses. 0 means one for each processor. It never changes the results.
	Threads int
	// TakesCommands has everyone live their day, also far from any order or hazard, as a command may bring one there.
	// A scenario that starts by day needs it for [Run.Command], and may give other results with it. A resumed run
	// keeps the setting that it was started with.
	TakesCommands bool
	// Mods are those in Go. Each of ModFolders is a script mod's folder, or a folder of such folders. They are loaded
	// afresh for each run, which fails if one of them does: see docs/mods.md.
	Mods       []city.Mod
	ModFolders []string
	// Log, if set, is told of the mods, of what they print, and of the sizes of the worker groups.
	Log *slog.Logger
	// retiresCells is only for a job, since a run's results can be read after it is closed.
	retiresCells bool
	// loaded is set by a job or a server, which find a fault in a mod before the work of building the town.
	loaded *mods.Set
}

func (o Options) loadMods(isLive bool) (*mods.Set, error) {
	return mods.Load(mods.Config{Dirs: o.ModFolders, Go: o.Mods, Live: isLive, Threads: o.Threads, Log: o.Log})
}

// settle loads the mods, unless the options come with them loaded.
func (t *Town) settle(options Options, clockNs func() int64) (_ exercise.Options, err error) {
	if err := checkThreads(options.Threads); err != nil {
		return exercise.Options{}, err
	}
	seed := t.town.Scenario.Seed
	if options.Seed != nil {
		seed = *options.Seed
	}
	if options.loaded == nil {
		options.loaded, err = options.loadMods(false)
	}
	return exercise.Options{Mods: options.loaded, RetiresCells: options.retiresCells, Options: sim.Options{
		Seed: seed, Threads: options.Threads, AllErrands: options.TakesCommands, ClockNs: clockNs,
	}}, err
}

func checkThreads(threads int) error {
	if threads < 0 {
		return fault.Place{Item: "threads"}.Errorf("%d is below 0", threads).Fix("use 0 for every processor")
	}
	return nil
}
