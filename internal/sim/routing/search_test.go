package routing

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
	"github.com/clearway-sim/clearway/internal/towntest"
)

// relax finds the time to the destinations by trying every turn until nothing improves.
func relax(t *town.Town, graph *roads.Graph, costs []tick.Tick, destinations []town.DestinationID) []tick.Tick {
	left := slices.Repeat([]tick.Tick{tick.Never}, t.Net.States())
	for _, d := range destinations {
		for _, state := range t.Net.Arriving(t.Destinations[d].Junctions[roads.Car]) {
			left[state] = 0
		}
	}
	for improved := true; improved; {
		improved = false
		for state := range roads.State(len(left)) {
			for _, next := range graph.After(state) {
				if through := left[next] + costs[t.Net.LinkOf(next)]; left[next] != tick.Never && through < left[state] {
					left[state], improved = through, true
				}
			}
		}
	}
	return left
}

func TestTablesAmendedForDelaysAreTheQuickestAndTheSameAsFreshOnes(t *testing.T) {
	changed := 0
	for seed := range uint64(150) {
		r := towntest.NewRandom(t, seed, towntest.Placements[0])
		built := r.Town(r.Scenario())
		var delays []Delay
		for range 1 + r.IntN(20) {
			extraS := 600 * r.Float64() * float64(1+20*r.IntN(2))
			delays = append(delays, Delay{roads.LinkID(r.IntN(built.Net.Links())), tick.FromSeconds(extraS)})
		}
		atlas := NewAtlas(built)
		// The view takes the memory of one with other delays, of which nothing may show.
		spent := atlas.Drivers[Habitual].with([]Delay{{roads.LinkID(r.IntN(built.Net.Links())), tick.Longest}}, nil)
		spent.Table(Exits)
		view, graph := atlas.Drivers[Habitual].with(delays, spent), atlas.graphs[roads.Car]()
		for _, goal := range []Goal{Nearest, Exits, Shelters, Named(0)} {
			got := view.Table(goal)
			fresh := atlas.searches.borrow(&Table{}, built.Net, graph, view.costs())
			if fresh.derive(built.Destinations, roads.Car, atlas.choices(goal)); !slices.Equal(got.Steps, fresh.Steps) {
				t.Fatalf("seed %d, goal %d: the steps differ from a fresh search", seed, goal)
			}
			for state, want := range relax(built, graph, view.costs(), atlas.choices(goal)[0]) {
				if want != tick.Never && (got.Steps[state] == NoWay || got.Left[state] != want) {
					t.Fatalf("seed %d, goal %d: state %d takes %d, want %d", seed, goal, state, got.Left[state], want)
				}
			}
			if !slices.Equal(got.Steps, view.usual.Table(goal).Steps) {
				changed++
			}
		}
	}
	if changed < 200 {
		t.Errorf("the delays changed only %d tables", changed)
	}
}

// timeByRelaxing finds the quickest time from one junction to another by trying every turn until nothing improves.
func timeByRelaxing(a *Atlas, from, to roads.JunctionID) tick.Tick {
	net, costs, tolls := a.town.Net, a.costs[roads.Car](), a.tolls[ByFleet]()
	through, best := slices.Repeat([]int64{int64(tick.Never)}, net.States()), int64(tick.Never)
	improve := func(state roads.State, entered int64) bool {
		link := net.LinkOf(state)
		time := entered + int64(costs[link]) + int64(tolls[link])
		if time >= through[state] {
			return false
		}
		if through[state] = time; net.To(link) == to {
			best = min(best, time)
		}
		return true
	}
	for _, link := range net.Leaving(from) {
		improve(roads.State(link), 0)
	}
	for improved := true; improved; {
		improved = false
		for state := range roads.State(len(through)) {
			for _, next := range a.town.Turns(roads.Car).After(state) {
				entered := through[state]
				if net.LinkOf(next) == net.LinkOf(state).Reverse() {
					entered += int64(turnRound)
				}
				improved = improve(next, entered) || improved
			}
		}
	}
	return tick.Tick(best)
}

func TestPathsAreTheQuickestWhicheverWayTheyAreSearchedOrRemembered(t *testing.T) {
	found, missing := 0, 0
	for seed := range uint64(60) {
		r := towntest.NewRandom(t, seed, towntest.Placements[0])
		built := r.Town(r.Scenario())
		atlas, net := NewAtlas(built), built.Net
		atlas.Update(tick.FromSeconds(900), nil)
		for range 20 {
			a, b := roads.JunctionID(r.IntN(len(net.Junctions))), roads.JunctionID(r.IntN(len(net.Junctions)))
			from, to, want := net.AtJunction(a), net.AtJunction(b), timeByRelaxing(atlas, a, b)
			for _, quest := range []Quest{
				{Pass: ByFleet, At: from, Others: []Candidate{{At: to}}},
				{Pass: ByFleet, At: from, Others: []Candidate{{At: to}}, IsStand: true},
				{Pass: ByFleet, At: to, Others: []Candidate{{At: from}}, Inward: true},
			} {
				switch _, path, exists := atlas.Find(quest); {
				case a == b:
				case !exists && want == tick.Never:
					missing++
				case !exists || path.Time != want || !path.IsOpen(atlas.Outlook, ByFleet, 0) ||
					net.From(net.LinkOf(path.States[0])) != a || net.To(net.LinkOf(path.States[len(path.States)-1])) != b:
					t.Fatalf("seed %d: %+v gave %+v, want a time of %d", seed, quest, path, want)
				default:
					found++
				}
			}
		}
	}
	if min(found, missing) < 300 {
		t.Errorf("%d paths were found and %d were not", found, missing)
	}
}

// The frontier keeps its memory, which shows how many timers were ever waiting in it.
func TestASearchOfAGridQueuesFewTimersForEachState(t *testing.T) {
	const side, blockM = 40, 100
	s := towntest.New(t, towntest.Placements[0])
	for i := range side {
		var row, column []float64
		for j := range side {
			row = append(row, float64(j*blockM), float64(i*blockM))
			column = append(column, float64(i*blockM), float64(j*blockM))
		}
		s.Road("", row...)
		s.Road("", column...)
	}
	s.Homes(blockM, blockM, "households=1 people=1 cars=1")
	built := s.Town("exits: [{at: @(0, 0)}]")
	atlas := NewAtlas(built)
	// Ways that are nearly as quick as each other fall in one band, in no order.
	costs, random := slices.Clone(atlas.costs[roads.Car]()), rand.New(rand.NewPCG(1, 1))
	for link := range costs {
		costs[link] += tick.Tick(random.IntN(int(bandTicks) / 16))
	}
	search := atlas.searches.borrow(&Table{}, built.Net, atlas.graphs[roads.Car](), costs)
	search.derive(built.Destinations, roads.Car, atlas.choices(Exits))
	room := 0
	for _, band := range search.open.spare {
		room += cap(band)
	}
	if states := built.Net.States(); room == 0 || room > states/3 {
		t.Errorf("a search of %d states made room for %d timers", states, room)
	}
}
