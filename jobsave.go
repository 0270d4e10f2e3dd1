package clearway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/pacing"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/results/outdir"
)

// Stopped is the error of a [Job] that wrote a checkpoint instead of results.
type Stopped struct {
	// Checkpoint is the path to give as [Job.Resume].
	Checkpoint string
	// At is the simulated time that the run had reached, to the second.
	At           time.Duration
	interruption error
}

func (s *Stopped) Error() string {
	return fmt.Sprintf("the run stopped unfinished at %v, and is saved in %s", s.At, s.Checkpoint)
}

// Unwrap returns the context's error, or nil if the job stopped at [Job.StopAt].
func (s *Stopped) Unwrap() error { return s.interruption }

func timeOf(beat cadence.Beat) time.Duration { return beat.Start().Duration().Round(time.Second) }

func (j Job) saves() bool { return j.CheckpointEvery != 0 || j.StopAt != nil }

func (j Job) checkpointPath() string { return filepath.Join(j.Out, checkpoint.FileName) }

func (j Job) checkSaving(resumed *checkpoint.Checkpoint) error {
	switch {
	case !j.saves():
		return nil
	case j.CheckpointEvery < 0 || j.StopAt != nil && *j.StopAt < 0:
		return fault.Place{}.Errorf("the time for a checkpoint is below 0").Fix("count from the start of the run")
	case resumed != nil && j.StopAt != nil && beatAt(*j.StopAt) < resumed.Beat:
		return fault.Place{File: resumed.Path}.
			Errorf("the checkpoint is at %v, which is past the time to stop, %v", timeOf(resumed.Beat), *j.StopAt).
			Fix("count --stop-at from the start of the run")
	}
	return checkpoint.CheckPath(j.checkpointPath())
}

// course is a run under way, in this process or on workers.
type course interface {
	runBefore(ctx context.Context, beat cadence.Beat, afterStep func()) error
	// beat is where its clock stands, and workedTo the beat after its last work.
	beat() cadence.Beat
	workedTo() cadence.Beat
	isOver() bool
	given() []commandlog.Entry
	save(context.Context) (*checkpoint.Checkpoint, error)
	groups() pacing.Groups
	Tally() Tally
}

// simulate runs to the end or to StopAt. It returns once every checkpoint that was due is on the disk.
func (j Job) simulate(ctx context.Context, run course) (err error) {
	saver := checkpoint.Saver{Within: run.groups().Background.Do}
	defer func() { err = cmp.Or(saver.Wait(), err) }()
	stop, watch := cadence.Beat(cadence.Never), j.watcher(run)
	if j.StopAt != nil {
		stop = beatAt(*j.StopAt)
	}
	for isLast := false; !isLast; {
		pause, before := min(stop, j.nextSave(run.beat())), run.workedTo()
		if err := run.runBefore(ctx, pause, watch); err != nil {
			return err
		}
		watch()
		// A stretch in which nothing happened needs no checkpoint, and nor does the end unless one was promised.
		isLast = pause == stop || run.isOver()
		if isLast && j.StopAt != nil || !isLast && run.workedTo() > before {
			saved, err := run.save(ctx)
			if err == nil {
				err = saver.Save(j.checkpointPath(), saved)
			}
			if err != nil {
				return err
			}
		}
	}
	if j.StopAt != nil && run.isOver() {
		j.notify("The run ended before %v, so %s holds its end.", *j.StopAt, j.checkpointPath())
	}
	return nil
}

// nextSave returns the beat of the first multiple of CheckpointEvery after a beat's start.
func (j Job) nextSave(after cadence.Beat) cadence.Beat {
	if j.CheckpointEvery == 0 {
		return cadence.Never
	}
	return max(after+1, beatAt(after.Start().Duration().Truncate(j.CheckpointEvery)+j.CheckpointEvery))
}

// watcher returns what tells the caller how the run goes.
func (j Job) watcher(run course) func() {
	const progressEvery = 100 * time.Millisecond
	shown, told := time.Now(), len(run.given())
	return func() {
		for _, entry := range run.given()[told:] {
			if told++; len(entry.Notes) > 0 {
				j.notify("At %v: %s", timeOf(entry.Beat), strings.Join(entry.Notes, " "))
			}
		}
		if j.Progress != nil && time.Since(shown) >= progressEvery {
			j.Progress(run.Tally())
			shown = time.Now()
		}
	}
}

// stop commits no files, which removes an earlier run's results: they would pass for those of this one.
func (j Job) stop(run course, batch *outdir.Batch) error {
	return cmp.Or[error](batch.Commit(), &Stopped{Checkpoint: j.checkpointPath(), At: timeOf(run.beat())})
}

// isSalvaged reports whether the cause is an interruption, of a job that takes checkpoints.
func (j Job) isSalvaged(ctx context.Context, cause error) bool {
	return j.CheckpointEvery != 0 && ctx.Err() != nil && errors.Is(cause, ctx.Err())
}

// salvage saves the run if it is to be, and returns the job's error.
func (j Job) salvage(ctx context.Context, run *Run, cause error) error {
	if !j.isSalvaged(ctx, cause) {
		return cause
	}
	if err := run.Checkpoint(j.checkpointPath()); err != nil {
		return err
	}
	return &Stopped{Checkpoint: j.checkpointPath(), At: timeOf(run.beat()), interruption: cause}
}
