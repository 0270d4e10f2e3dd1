package residency

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/expect"
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/towntest"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// coast is 40 km of road, on which each cell has a village of 20 people. The cells' borders are at even kilometres.
func coast(t *testing.T) *towntest.Sketch {
	s := towntest.New(t, towntest.Placements[0])
	for x := -20_000.0; x < 20_000; x += 500 {
		s.Road("", x, 0, x+500, 0)
	}
	for x := -19_000.0; x < 20_000; x += 2000 {
		s.Homes(x, 0, "households=10 people=2 cars=1 depart=0")
	}
	return s
}

// indoorsAllDay starts every cell, and then has nothing to do until the last village leaves by its own exit at 10 h.
const indoorsAllDay = `
exits: [{at: @(20000, 0)}]
zones:
  - {name: last, area: {circle: {center: @(19000, 0), radius: 300m}}, order: 10h}
  - {name: rest, area: everywhere, action: stay-indoors}
`

// kept is a run with its keeper.
type kept struct {
	*Keeper
	t      *testing.T
	sketch *towntest.Sketch
	town   *town.Town
	wall   time.Time
}

func keep(t *testing.T, s *towntest.Sketch, scenario string, options sim.Options) *kept {
	k := &kept{t: t, sketch: s, town: s.Town(scenario), wall: time.Unix(0, 0)}
	options.Seed = k.town.Scenario.Seed
	k.open(options, func(o sim.Options) (*sim.Sim, error) { return sim.New(k.town, o) })
	return k
}

func (k *kept) open(options sim.Options, start func(sim.Options) (*sim.Sim, error)) {
	run, keeper, err := Keep(options, start)
	if err != nil {
		k.t.Fatal(err)
	}
	k.Keeper = keeper
	k.t.Cleanup(run.Close)
	k.t.Cleanup(keeper.Close)
}

func (k *kept) until(at time.Duration) *kept {
	for k.run.StepBefore(cadence.CeilFrame(at.Seconds()).Beat()) {
		k.AfterStep()
	}
	return k
}

func (k *kept) finish() *kept { return k.until(1000 * time.Hour) }

// watch looks on for some seconds of the wall clock, without stepping.
func (k *kept) watch(seconds int, viewers ...Viewer) *kept {
	for range seconds {
		k.wall = k.wall.Add(time.Second)
		k.Watch(k.wall, viewers)
	}
	return k
}

func (k *kept) camera(x, y float64) Viewer { return Viewer{At: k.sketch.At(x, y)} }

// villages lists those of the coast that are in memory, by their kilometre.
func (k *kept) villages() (kilometres []int) {
	for km := -19; km < 20; km += 2 {
		if k.run.Presence(k.cellAt(1000 * float64(km))).Resident {
			kilometres = append(kilometres, km)
		}
	}
	return kilometres
}

func (k *kept) cellAt(x float64) int {
	c, _ := k.allocator.Grid().CellAt(k.layout.place(k.sketch.At(x, 0)))
	return k.layout.cells[c]
}

// expectTheUsualResults compares with a run that has no keeper. The summary holds the hash of the whole state.
func (k *kept) expectTheUsualResults() {
	k.t.Helper()
	plain := expect.Must(sim.New(k.town, sim.Options{Seed: k.run.Seed(), Threads: 1}))
	defer plain.Close()
	for plain.Step() {
	}
	want, got := expect.Must(results.Collect(k.town, plain)), expect.Must(results.Collect(k.town, k.finish().run))
	same(k.t, "summary", got.Summary, want.Summary)
	same(k.t, "timeline", got.Timeline, want.Timeline)
}
