package live

import (
	"cmp"
	"context"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/residency"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// local is a simulation in this process.
type local struct {
	source   *exercise.Source
	options  exercise.Options
	run      *exercise.Exercise
	onlooker *sim.Onlooker
	prepared *exercise.Change
	viewers  []residency.Viewer
}

// Local returns a simulation in this process.
func Local(source *exercise.Source, options exercise.Options) Simulation {
	options.RetiresCells = true
	return &local{source: source, options: options}
}

// Lookout returns the Look of a simulation over a run that another steps, such as a worker's. It must retire cells.
func Lookout(run *exercise.Exercise) func(context.Context, Query) (Sight, error) {
	return (&local{run: run, onlooker: run.Sim.Onlooker()}).Look
}

func (l *local) Restore(
	ctx context.Context, from *checkpoint.Checkpoint, log []commandlog.Entry, to cadence.Beat,
) (_ Progress, err error) {
	l.Close()
	if from == nil {
		l.run, err = l.source.Start(l.options)
	} else {
		l.run, err = l.source.Resume(l.options, from)
	}
	if err == nil {
		l.run.Keeper.Watch(time.Now(), l.viewers)
		err = l.run.Follow(log)
	}
	if err == nil {
		err = l.run.CatchUp(ctx, to)
	}
	if err != nil {
		return Progress{}, err
	}
	l.onlooker = l.run.Sim.Onlooker()
	return l.progress(false)
}

func (l *local) progress(unfinished bool) (Progress, error) {
	isOver := l.run.IsOver()
	return Progress{l.run.Beat(), unfinished, isOver, isOver && l.run.Sim.TimedOut()}, l.run.Err()
}

func (l *local) Advance(_ context.Context, to cadence.Beat, budget time.Duration) (Progress, error) {
	for began := time.Now(); l.run.StepBefore(to); {
		if time.Since(began) >= budget {
			return l.progress(l.run.Beat() < to)
		}
	}
	return l.progress(false)
}

func (l *local) Prepare(_ context.Context, at cadence.Beat, command []byte) (commandlog.Entry, tick.Tick, error) {
	var err error
	if l.prepared, err = l.run.Prepare(at, command); err != nil {
		return commandlog.Entry{}, 0, err
	}
	return l.prepared.Entry, l.prepared.From, nil
}

func (l *local) Apply(context.Context) (Progress, error) {
	l.run.Apply(l.prepared)
	l.prepared = nil
	return l.progress(false)
}

func (l *local) Checkpoint(context.Context) (*checkpoint.Checkpoint, error) {
	return l.run.Checkpoint()
}

func (l *local) Look(_ context.Context, query Query) (Sight, error) {
	sight, err := query.answer(l.run.Sim, l.onlooker)
	l.mind(query, &sight)
	return sight, cmp.Or(err, l.run.Err())
}

func (l *local) Town() *town.Town { return l.run.Sim.Town() }

func (l *local) Close() {
	if l.run != nil {
		l.run.Close()
		l.run, l.onlooker, l.prepared = nil, nil, nil
	}
}
