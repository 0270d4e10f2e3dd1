package routing

import (
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Goal is a set of destinations, with the nearest of all as its fallback.
type Goal uint16

// The goals. Those from firstNamed on each name one destination.
const (
	Nearest Goal = iota
	Exits
	Shelters
	firstNamed
)

// Named returns the goal of heading for one destination.
func Named(d town.DestinationID) Goal { return firstNamed + Goal(d) }

// Outlook is all that routes depend on besides delays. It never changes.
type Outlook struct {
	town *town.Town
	roads.Conditions
	// closed marks the destinations that take nobody more.
	closed []bool

	// unclosed holds the graphs with no closures, which later outlooks can often share.
	unclosed, graphs [2]func() *roads.Graph
	costs            [2]func() []tick.Tick
	tolls            [ByFleet + 1]func() []tick.Tick
	memos            *memos
	searches         *searches
}

// newOutlook shares what it can with an earlier one, which may be nil.
func newOutlook(t *town.Town, earlier *Outlook, conditions roads.Conditions, closed []bool) *Outlook {
	sameQueues := earlier != nil && &earlier.Queues[0] == &conditions.Queues[0]
	if sameQueues && slices.Equal(earlier.Rules, conditions.Rules) {
		same := *earlier
		same.closed = closed
		return &same
	}
	o := &Outlook{town: t, Conditions: conditions, closed: closed, memos: &memos{}, searches: &searches{}}
	if earlier != nil {
		o.searches = earlier.searches
	}
	open := roads.Unclosed(conditions.Rules)
	shares := earlier != nil && slices.Equal(open, roads.Unclosed(earlier.Rules))
	for _, mode := range roads.Modes {
		if o.unclosed[mode] = sync.OnceValue(func() *roads.Graph { return t.Graph(mode, open) }); shares {
			o.unclosed[mode] = earlier.unclosed[mode]
		}
		if o.graphs[mode] = o.unclosed[mode]; !slices.Equal(open, o.Rules) {
			o.graphs[mode] = sync.OnceValue(func() *roads.Graph { return o.unclosed[mode]().Closing(t.Net, mode, o.Rules) })
		}
		o.costs[mode] = sync.OnceValue(func() []tick.Tick { return freeFlow(t.Net, conditions.Queues, mode) })
		if sameQueues {
			o.costs[mode] = earlier.costs[mode]
		}
	}
	for pass := range ByFleet + 1 {
		o.tolls[pass] = sync.OnceValue(func() []tick.Tick { return o.tollsFor(pass) })
	}
	return o
}

func freeFlow(net *roads.Network, queues []roads.Queue, mode roads.Mode) []tick.Tick {
	costs := make([]tick.Tick, net.Links())
	for l := range costs {
		if mode == roads.Car {
			costs[l] = queues[l].Travel
		} else {
			costs[l] = max(1, tick.FromSeconds(net.Streets[l/2].LengthM()))
		}
	}
	return costs
}

// choices lists the open destinations of a goal, and then the others.
func (o *Outlook) choices(goal Goal) [][]town.DestinationID {
	choices := make([][]town.DestinationID, 2)
	for i, d := range o.town.Destinations {
		id, rank := town.DestinationID(i), 1
		if goal == Nearest || goal == Named(id) || goal == Exits && !d.IsShelter || goal == Shelters && d.IsShelter {
			rank = 0
		}
		if !o.closed[id] {
			choices[rank] = append(choices[rank], id)
		}
	}
	return slices.DeleteFunc(choices, func(choice []town.DestinationID) bool { return choice == nil })
}

// OnFoot returns the goal of those who walk instead: a named destination still, or else whatever is nearest.
func (g Goal) OnFoot() Goal {
	if g < firstNamed {
		return Nearest
	}
	return g
}
