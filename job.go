package clearway

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"time"

	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/results/files"
	"github.com/clearway-sim/clearway/internal/results/outdir"
	"github.com/clearway-sim/clearway/internal/usage"
)

// Job is a whole run, from a scenario file to a folder of results.
type Job struct {
	Scenario string
	// Overrides are each written key.path=value.
	Overrides []string
	Options
	// Out is the folder for the results. It is made if need be.
	Out string
	// People adds people.csv.
	People bool
	// Progress, if set, is called about ten times a second while the simulation runs.
	Progress func(Tally)
}

// Do runs the job. If it fails, or ctx ends first, the folder is left as it was.
func (j Job) Do(ctx context.Context) (*Summary, error) {
	clock := startClock()
	// A folder that cannot take the results is found out before the work, not after.
	batch, err := outdir.Begin(j.Out)
	if err != nil {
		return nil, err
	}
	defer batch.Discard()
	t, err := Load(ctx, j.Scenario, j.Overrides...)
	if err != nil {
		return nil, err
	}
	for _, name := range files.OptionalNames(j.People, len(t.town.Fleet) > 0, len(t.town.Hazards) > 0) {
		if err := batch.Check(name); err != nil {
			return nil, err
		}
	}
	clock.lap("load")

	run, err := t.start(j.Options, clock.elapsedNs)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if err := j.simulate(ctx, run); err != nil {
		return nil, err
	}
	clock.lap("simulate")

	found, err := results.Collect(run.town, run.sim)
	if err != nil {
		return nil, err
	}
	clock.lap("collect")
	if err := files.Write(ctx, batch, found, j.People); err != nil {
		return nil, err
	}
	clock.lap("write")
	if err := cmp.Or(files.WriteTiming(batch, clock.timing(run, j.Threads)), ctx.Err()); err != nil {
		return nil, err
	}
	return &found.Summary, batch.Commit()
}

func (j Job) simulate(ctx context.Context, run *Run) error {
	const progressEvery = 100 * time.Millisecond
	shown := time.Now()
	for ctx.Err() == nil && run.Step() {
		if j.Progress != nil && time.Since(shown) >= progressEvery {
			j.Progress(run.Tally())
			shown = time.Now()
		}
	}
	return ctx.Err()
}

// jobClock times a job's phases.
type jobClock struct {
	first, last usage.Reading
	phases      []files.Span
}

func startClock() *jobClock {
	now := usage.Now()
	return &jobClock{first: now, last: now}
}

func (c *jobClock) elapsedNs() int64 { return int64(time.Since(c.first.At)) }

func (c *jobClock) lap(phase string) {
	now := usage.Now()
	c.phases, c.last = append(c.phases, span(phase, c.last, now)), now
}

func span(name string, from, to usage.Reading) files.Span {
	return files.Span{Name: name, WallS: inSeconds(to.At.Sub(from.At)), CPUS: inSeconds(to.CPU - from.CPU)}
}

func inSeconds(d time.Duration) float64 { return math.Round(d.Seconds()*1e6) / 1e6 }

func (c *jobClock) timing(run *Run, threads int) files.Timing {
	whole := span("", c.first, c.last)
	timing := files.Timing{
		Threads: min(cmp.Or(threads, math.MaxInt), runtime.GOMAXPROCS(0)),
		WallS:   whole.WallS, CPUS: whole.CPUS, PeakMemoryBytes: c.last.PeakMemoryBytes, Phases: c.phases,
	}
	// Systems take turns on the threads, so each one's share of the wall time is taken to be its share of the work.
	simulated := c.phases[1]
	run.sim.SystemTimes(func(name string, busyS float64) {
		busy := time.Duration(busyS * float64(time.Second))
		wall := time.Duration(float64(busy) * min(1, simulated.WallS/max(simulated.CPUS, 1e-9)))
		timing.Systems = append(timing.Systems, files.Span{Name: name, WallS: inSeconds(wall), CPUS: inSeconds(busy)})
	})
	return timing
}
