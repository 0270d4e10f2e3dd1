package cluster_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/expect"
	"github.com/clearway-sim/clearway/internal/inputs"
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/towntest"
)

// play is a small town, a command, and what one process makes of them.
type play struct {
	source  *exercise.Source
	options exercise.Options
	command commandlog.Entry
	// hashes has the state's at every point where a run can rest.
	hashes map[point]uint64
	end    point
}

type point struct {
	beat     cadence.Beat
	commands int
}

// newPlay draws disasters until it has one that keeps several cells busy.
func newPlay(t *testing.T, seed uint64) *play {
	t.Helper()
	for ; ; seed += 1000 {
		sketch := towntest.NewRandom(t, seed, towntest.Placements[1])
		in := expect.Must(inputs.Read(sketch.Write(sketch.Disaster()), []string{"duration=10m"}))
		built, err := town.Load(t.Context(), in.Scenario, towntest.TinyCells)
		if err != nil || len(built.Cells) < 8 {
			continue
		}
		p := &play{source: &exercise.Source{Inputs: in, Town: built}, hashes: map[point]uint64{}}
		p.options.Seed, p.options.AllErrands, p.options.Threads = seed, true, 1
		p.command = commandlog.Entry{Beat: 60, Command: fmt.Appendf(nil, `{"type":"close-road","way":%d}`, sketch.Ways[0])}
		if p.rehearse() && len(p.hashes) > 100 {
			return p
		}
	}
}

// rehearse reports whether people got out.
func (p *play) rehearse() bool {
	run := expect.Must(p.source.Start(p.options))
	defer run.Close()
	runBefore := func(beat cadence.Beat) {
		for more := true; more; more = run.StepBefore(beat) {
			p.end = point{run.Sim.Beat(), len(run.Given())}
			p.hashes[p.end] = expect.Must(run.Sim.Hash())
		}
	}
	runBefore(p.command.Beat)
	change, err := run.Prepare(p.command.Beat, p.command.Command)
	if err != nil {
		return false
	}
	run.Apply(change)
	runBefore(cadence.Never)
	// The compressor's channels outlive a bubble, so they must be made outside one.
	var saved bytes.Buffer
	if checkpoint.Encode(&saved, expect.Must(run.Checkpoint())) != nil ||
		expect.Must(checkpoint.Decode(&saved, "")).Beat != p.end.beat {
		panic("a checkpoint does not come back as it went")
	}
	return results.Tally(run.Sim).Safe > 100
}

// verify checks a whole state against one process's, and returns where it is.
func (p *play) verify(saved *checkpoint.Checkpoint, withCensus bool) (point, error) {
	run, err := p.source.Resume(p.options, saved)
	if err != nil {
		return point{}, err
	}
	defer run.Close()
	at := point{run.Sim.Beat(), len(run.Given())}
	if got, want := expect.Must(run.Sim.Hash()), p.hashes[at]; got != want {
		return at, fmt.Errorf("at %v the hash is %x, and that of one process %x", at, got, want)
	}
	if withCensus {
		_, err = results.Collect(run.Sim.Town(), run.Sim)
	}
	return at, err
}
