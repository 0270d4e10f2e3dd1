package live

import (
	"context"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/residency"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Simulation is the run behind a city, in this process or on workers. One goroutine calls it, Restore first. An error
// ends the city, except from Restore with a checkpoint and a *fault.Input from Prepare.
type Simulation interface {
	// Restore drops the run, and takes up from a checkpoint, or the start if that is nil. It follows the whole log of
	// entries, running all that comes before a beat and giving the commands up to and at it.
	Restore(ctx context.Context, from *checkpoint.Checkpoint, log []commandlog.Entry, to cadence.Beat) (Progress, error)
	// Advance runs what comes before a beat, but starts no further beat once the budget is spent.
	Advance(ctx context.Context, to cadence.Beat, budget time.Duration) (Progress, error)
	// Prepare checks a command and changes nothing. Apply gives the one that was last prepared.
	Prepare(ctx context.Context, at cadence.Beat, command []byte) (entry commandlog.Entry, from tick.Tick, err error)
	Apply(ctx context.Context) (Progress, error)
	// Checkpoint copies the whole run.
	Checkpoint(ctx context.Context) (*checkpoint.Checkpoint, error)
	Look(ctx context.Context, query Query) (Sight, error)
	// Town returns the town as amended.
	Town() *town.Town
	Close()
}

// Progress is how far a simulation has got.
type Progress struct {
	// Beat is the first that has been neither run nor skipped.
	Beat cadence.Beat
	// Unfinished is set if the budget may have left work before the beat asked for.
	Unfinished     bool
	Over, TimedOut bool
}

// Query says what to look at besides the counts.
type Query struct {
	// Cameras are the areas in view. The city fills in Cells, those that show in them, and Now.
	Cameras []geo.Box
	Cells   []int32
	Now     tick.Tick
	sim.Search
	WantsMinutes, WantsHoldings, WantsUsage bool
	// IsStream marks the look that speaks for all who watch, so that its cameras replace the last such look's.
	IsStream bool
	Watchers []Watcher
}

// Sight answers a query.
type Sight struct {
	Counts   sim.Counts
	Turnout  sim.Turnout
	Picture  sim.Picture
	Found    sim.Found
	Minutes  sim.Minutes
	Holdings []Holding
	// Usage is nil unless it was wanted, and cells retire. Problem says why they cannot.
	Usage   *residency.Usage
	Problem string
}

// Holding is a cell, and the worker that has it.
type Holding struct {
	sim.CellInfo
	Worker string
}

// answer looks at a run's own cells.
func (q Query) answer(run *sim.Sim, onlooker *sim.Onlooker) (Sight, error) {
	s := Sight{Counts: onlooker.Count(), Turnout: onlooker.Turnout()}
	if len(q.Cells) > 0 {
		s.Picture = onlooker.Picture(q.Now, q.Cells)
	}
	if len(q.People)+len(q.Vehicles)+len(q.Buildings) > 0 {
		s.Found = onlooker.Find(q.Now, q.Search)
	}
	if q.WantsMinutes {
		s.Minutes = onlooker.Minutes()
	}
	if q.WantsHoldings {
		for info := range run.Cells() {
			s.Holdings = append(s.Holdings, Holding{CellInfo: info})
		}
	}
	return s, run.Err()
}

// Add merges in another worker's answer.
func (s *Sight) Add(other Sight) {
	s.Counts.Add(other.Counts)
	s.Picture.Add(other.Picture)
	s.Found.Add(other.Found)
	s.Minutes.Add(other.Minutes)
	s.Turnout, s.Holdings = other.Turnout, append(s.Holdings, other.Holdings...)
}
