package routing

import (
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// search works backwards from the destinations. Of the turns that are quickest, a state takes the one into the lowest
// state, so the order of the search does not show in its table.
type search struct {
	*Table
	net   *roads.Network
	graph *roads.Graph
	// costs holds the time that each link takes.
	costs []tick.Tick
	open  frontier
	lost  []roads.State
}

// searches keeps the memory of those that are over, which a sync.Pool would drop.
type searches struct {
	mu    sync.Mutex
	spare []*search
}

// borrow returns one that fills in a table. Give it back with release.
func (p *searches) borrow(table *Table, net *roads.Network, graph *roads.Graph, costs []tick.Tick) (s *search) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.spare) - 1; last >= 0 {
		s, p.spare = p.spare[last], p.spare[:last]
	} else {
		s = new(search)
	}
	s.Table, s.net, s.graph, s.costs = table, net, graph, costs
	return s
}

func (p *searches) release(s *search) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.Table, s.net, s.graph, s.costs = nil, nil, nil, nil
	p.spare = append(p.spare, s)
}

// derive leads each state to the nearest destination of the first of the choices that it can reach.
func (s *search) derive(destinations []town.Destination, mode roads.Mode, choices [][]town.DestinationID) {
	states := s.net.States()
	*s.Table = Table{Steps: slices.Repeat([]Step{NoWay}, states), Left: slices.Repeat([]tick.Tick{tick.Never}, states)}
	for rank, choice := range choices {
		if rank == 1 {
			s.fallback = make([]bool, states)
			for state, step := range s.Steps {
				s.fallback[state] = step == NoWay
			}
		}
		for _, d := range choice {
			for _, state := range s.net.Arriving(destinations[d].Junctions[mode]) {
				if s.Steps[state] == NoWay {
					s.Steps[state], s.Left[state] = arrival(d), 0
					s.open.push(s.timerOf(state))
				}
			}
		}
		s.finish()
	}
}

// amend gives what derive would, from the table for the costs without some delays. It searches only the states whose
// usual way has become slower, so a few queues in a large map cost little.
func (s *search) amend(usual *Table, delays []Delay) {
	*s.Table = Table{append(s.Steps[:0], usual.Steps...), append(s.Left[:0], usual.Left...), usual.fallback}
	s.lost = s.lost[:0]
	for _, delay := range delays {
		s.forget(roads.State(delay.Link))
		s.net.EachBegunOn(delay.Link, s.forget)
	}
	for i := 0; i < len(s.lost); i++ {
		s.forget(s.lost[i])
	}
	for _, state := range s.lost {
		for _, next := range s.graph.After(state) {
			if s.Left[next] != tick.Never {
				s.open.push(s.timerOf(next))
			}
		}
	}
	s.finish()
}

// forget takes their way from the states that turn into one.
func (s *search) forget(through roads.State) {
	for _, before := range s.graph.Before(through) {
		if s.Steps[before] == Step(through) {
			s.Steps[before], s.Left[before], s.lost = NoWay, tick.Never, append(s.lost, before)
		}
	}
}

func (s *search) finish() {
	steps, left, fallback := s.Steps, s.Left, s.fallback
	for band := s.open.earliest(); band != nil; band = s.open.earliest() {
		for i := 0; i < len(*band); i++ {
			at, state := (*band)[i].At(), roads.State((*band)[i].ID())
			if at != s.timerOf(state).At() {
				// It has since found a quicker way. Passing both on would multiply them at every junction of a grid.
				continue
			}
			for _, before := range s.graph.Before(state) {
				switch {
				case at > left[before] || fallback != nil && fallback[before] != fallback[state]:
				case at < left[before]:
					steps[before], left[before] = Step(state), at
					s.open.push(s.timerOf(before))
				case at < tick.Longest:
					// Among ways that take longer than can be counted, choosing again might close a loop.
					steps[before] = min(steps[before], Step(state))
				}
			}
		}
		s.open.drop()
	}
}

// timerOf returns how long the way takes from the start of a state's link.
func (s *search) timerOf(state roads.State) timers.Timer {
	return timers.New(min(s.Left[state]+s.costs[s.net.LinkOf(state)], tick.Longest), uint32(state))
}
