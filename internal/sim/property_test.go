package sim_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/towntest"
)

// eachRandomTown names each run for its seed, so that -run repeats a failure.
func eachRandomTown(t *testing.T, count int, test func(t *testing.T, r *towntest.Random)) {
	for seed := range count {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			test(t, towntest.NewRandom(t, uint64(seed), towntest.Placements[seed%len(towntest.Placements)]))
		})
	}
}

func TestNobodyVanishesAndNothingOverfillsAtAnyTime(t *testing.T) {
	reasons := map[string]bool{}
	eachRandomTown(t, 300, func(t *testing.T, r *towntest.Random) {
		built := r.Town(r.Scenario())
		run := start(t, built, 1)
		for beat := 0; run.Step(); beat++ {
			checkRoads(t, built, run)
			if beat%97 == 1 {
				checkShelters(t, collect(t, built, run))
			}
		}
		end := collect(t, built, run)
		checkShelters(t, end)
		if built.Scenario.DurationS > 24*3600 && (end.TimedOut || end.People.Moving+end.People.Waiting > 0) {
			t.Errorf("the run did not finish: %+v %+v", end.People, end.LeftBehind)
		}
		for _, left := range end.LeftBehind {
			reasons[left.Reason] = true
		}
	})
	if len(reasons) < 8 && !t.Failed() {
		t.Errorf("the towns are too tame: people were left behind only for %v", reasons)
	}
}

func checkRoads(t *testing.T, built *town.Town, run *sim.Sim) {
	t.Helper()
	room := make([]int32, built.Net.Links())
	for l, queue := range built.Plan.Start.Queues {
		room[l] = queue.Storage
	}
	for _, change := range built.Plan.Changes {
		room[change.Link] = max(room[change.Link], change.Queue.Storage)
	}
	onLoan := int32(0)
	for ledger := range run.Ledgers() {
		onLoan = max(onLoan, min(1, ledger.Gridlocks))
	}
	for l, usage := range run.Roads().Usage {
		if usage.Present > room[l]+onLoan {
			t.Fatalf("at %.0f s link %d holds %d cars, with room for %d", run.Now().Seconds(), l, usage.Present, room[l])
		}
	}
}

func checkShelters(t *testing.T, o outcome) {
	t.Helper()
	for _, shelter := range o.Shelters {
		inside := o.count(func(p findings.Person) bool { return p.Destination == shelter.Name })
		if inside != shelter.People || inside > *shelter.Capacity {
			t.Fatalf("%s holds %d, counts %d and has room for %d", shelter.Name, inside, shelter.People, *shelter.Capacity)
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	eachRandomTown(t, 40, func(t *testing.T, r *towntest.Random) {
		r.Grid = towntest.TinyCells
		built := r.Town(r.Scenario())
		want := finish(t, built)
		for _, threads := range []int{2, 7} {
			run := start(t, built, threads)
			for run.Step() {
			}
			got := collect(t, built, run)
			if diff := cmp.Diff(want.Summary, got.Summary) + cmp.Diff(want.people, got.people); diff != "" {
				t.Errorf("on %d threads:\n%s", threads, diff)
			}
		}
	})
}

func TestLookingAtARunDoesNotChangeIt(t *testing.T) {
	eachRandomTown(t, 10, func(t *testing.T, r *towntest.Random) {
		built := r.Town(r.Scenario())
		run := start(t, built, 1)
		for beat := 0; run.Step(); beat++ {
			if beat%20 == 0 {
				collect(t, built, run)
			}
		}
		equal(t, "the hash", collect(t, built, run).StateHash, finish(t, built).StateHash)
	})
}

func TestTheHashFollowsTheStateAndNotOnlyTheSeed(t *testing.T) {
	hashes := map[string]bool{}
	for _, change := range []string{"", "seed: 2", "roads: [{way: 1, capacity: 1000}]"} {
		s := towntest.New(t, towntest.Placements[0])
		s.Road("", 0, 0, 1000, 0)
		s.Homes(0, 0, "households=50 people=2")
		hashes[finish(t, s.Town("exits: [{at: @(1000, 0)}]\n"+change)).StateHash] = true
	}
	equal(t, "the number of different hashes", len(hashes), 3)
}
