package clearway

import (
	"cmp"
	"context"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/pacing"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Run is one evacuation of a town. Its methods must not be called at once from several goroutines.
type Run struct {
	exercise  *exercise.Exercise
	waitedFor waitedFor
}

// waitedFor is the beat that a run was last told to reach. The simulation itself stops at its last work.
type waitedFor struct{ beat cadence.Beat }

func (w *waitedFor) reach(beat cadence.Beat, t *town.Town) {
	if beat != cadence.Never {
		last := tick.FromSeconds(t.Scenario.DurationS).Frame().Beat()
		w.beat = max(w.beat, min(beat, last+1))
	}
}

// Start returns a run at its start. Close it afterwards.
func (t *Town) Start(options Options) (*Run, error) { return t.start(options, nil, nil) }

// Resume returns the run that a checkpoint file holds. It refuses one that is damaged, or was made from other inputs
// or with another seed or other mods. Close the run afterwards.
func (t *Town) Resume(path string, options Options) (*Run, error) {
	saved, err := checkpoint.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return t.start(options, saved, nil)
}

// start takes up a checkpoint, unless it is nil.
func (t *Town) start(options Options, from *checkpoint.Checkpoint, clockNs func() int64) (*Run, error) {
	settled, err := t.settle(options, clockNs)
	if err != nil {
		return nil, err
	}
	run := &Run{}
	if from == nil {
		run.exercise, err = t.source.Start(settled)
	} else {
		run.waitedFor.beat = from.Beat
		run.exercise, err = t.source.Resume(settled, from)
	}
	if err != nil {
		return nil, err
	}
	return run, nil
}

// Step runs the next five seconds in which anything happens. It reports false, having run none, once the run is over
// or has failed: see [Run.Err].
func (r *Run) Step() bool { return r.exercise.Step() }

// Err returns what has cut the run short, such as a mod that failed, or nil. Such a run has no summary, and its tally
// is no result.
func (r *Run) Err() error { return r.exercise.Err() }

// RunUntil runs up to a time from the start, rounded up to a step. For a time that has passed it does nothing.
func (r *Run) RunUntil(ctx context.Context, at time.Duration) error {
	return r.runBefore(ctx, beatAt(at), func() {})
}

func (r *Run) runBefore(ctx context.Context, beat cadence.Beat, afterStep func()) error {
	for ctx.Err() == nil {
		if !r.exercise.StepBefore(beat) {
			r.waitedFor.reach(beat, r.exercise.Sim.Town())
			return r.exercise.Err()
		}
		afterStep()
	}
	return cmp.Or(r.exercise.Err(), ctx.Err())
}

func beatAt(at time.Duration) cadence.Beat { return commandlog.BeatAt(at.Seconds()) }

// beat returns where the run's clock stands.
func (r *Run) beat() cadence.Beat { return max(r.waitedFor.beat, r.exercise.Beat()) }

func (r *Run) groups() pacing.Groups     { return r.exercise.Options().Mods.Groups() }
func (r *Run) workedTo() cadence.Beat    { return r.exercise.Sim.Beat() }
func (r *Run) isOver() bool              { return r.exercise.IsOver() }
func (r *Run) given() []commandlog.Entry { return r.exercise.Given() }

func (r *Run) save(context.Context) (*checkpoint.Checkpoint, error) { return r.checkpoint() }

// Command gives a command in JSON, such as {"type": "order", "zone": "A"}; docs/replay.md lists them. It acts about
// ten seconds from now, and may revive a run that is over. The notes say what it did. One that is refused changes
// nothing.
func (r *Run) Command(command string) (notes []string, err error) {
	change, err := r.exercise.Prepare(r.beat(), []byte(command))
	if err != nil {
		return nil, err
	}
	r.exercise.Apply(change)
	return change.Notes, nil
}

// Checkpoint saves the run in a file, whole or not at all. It replaces an earlier checkpoint, but no other file.
func (r *Run) Checkpoint(path string) error {
	saved, err := r.checkpoint()
	if err != nil {
		return err
	}
	return checkpoint.WriteFile(path, saved)
}

func (r *Run) checkpoint() (*checkpoint.Checkpoint, error) {
	saved, err := r.exercise.Checkpoint()
	if err == nil {
		saved.Beat = r.beat()
	}
	return saved, err
}

// Tally counts the evacuees now. Its time is rounded up to a minute.
func (r *Run) Tally() Tally { return results.Tally(r.exercise.Sim) }

// Summary takes a census of the run as it stands.
func (r *Run) Summary() (*Summary, error) {
	f, err := r.collect()
	if err != nil {
		return nil, err
	}
	return &f.Summary, nil
}

func (r *Run) collect() (*findings.Findings, error) {
	if err := r.exercise.Err(); err != nil {
		return nil, err
	}
	return results.Collect(r.exercise.Sim.Town(), r.exercise.Sim)
}

// Close stops the run's goroutines. Its results can still be read.
func (r *Run) Close() { r.exercise.Close() }
