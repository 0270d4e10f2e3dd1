package routing

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// search is Dijkstra's algorithm, backwards from the destinations. Every turn into a state costs the same, so the
// first way found from a state is its quickest, and each state is queued once.
type search struct {
	*Table
	net   *roads.Network
	graph *roads.Graph
	// costs holds the time that each link takes.
	costs []tick.Tick
	open  timers.Wheel
}

// derive leads each state to the nearest destination of the first of the choices that it can reach.
func (s *search) derive(destinations []town.Destination, mode roads.Mode, choices [][]town.DestinationID) *Table {
	states := s.net.States()
	s.Table = &Table{Steps: slices.Repeat([]Step{NoWay}, states), Left: make([]tick.Tick, states)}
	for rank, choice := range choices {
		if rank == 1 {
			s.open, s.fallback = timers.Wheel{}, make([]bool, states)
			for state, step := range s.Steps {
				s.fallback[state] = step == NoWay
			}
		}
		for _, d := range choice {
			for _, state := range s.net.Arriving(destinations[d].Junctions[mode]) {
				s.reach(state, arrival(d), 0)
			}
		}
		s.finish()
	}
	return s.Table
}

// amend gives what derive would, from the table for costs that were nowhere higher. It searches only the states whose
// usual way has become slower, so a few queues in a large map cost little.
func (s *search) amend(usual *Table, usualCosts []tick.Tick) *Table {
	s.Table = &Table{Steps: slices.Clone(usual.Steps), Left: slices.Clone(usual.Left), fallback: usual.fallback}
	var lost []roads.State
	forget := func(through roads.State) {
		for _, before := range s.graph.Before(through) {
			if s.Steps[before] == Step(through) {
				s.Steps[before], lost = NoWay, append(lost, before)
			}
		}
	}
	for state := range roads.State(len(s.Steps)) {
		if link := s.net.LinkOf(state); s.costs[link] != usualCosts[link] {
			forget(state)
		}
	}
	for i := 0; i < len(lost); i++ {
		forget(lost[i])
	}
	for _, state := range lost {
		for _, next := range s.graph.After(state) {
			if s.Steps[next] != NoWay {
				s.queue(next)
			}
		}
	}
	s.finish()
	return s.Table
}

func (s *search) finish() {
	for at := s.open.Next(); at != tick.Never; at = s.open.Next() {
		s.open.Open(at)
		for end := at.BeatStart() + tick.PerBeat; ; {
			nearest, found := s.open.Pop(end)
			if !found {
				break
			}
			state := roads.State(nearest.ID())
			for _, before := range s.graph.Before(state) {
				if s.fallback == nil || s.fallback[before] == s.fallback[state] {
					s.reach(before, Step(state), nearest.At())
				}
			}
		}
	}
}

func (s *search) reach(state roads.State, step Step, left tick.Tick) {
	if s.Steps[state] == NoWay {
		s.Steps[state], s.Left[state] = step, left
		s.queue(state)
	}
}

func (s *search) queue(state roads.State) {
	s.open.Push(timers.New(min(s.Left[state]+s.costs[s.net.LinkOf(state)], tick.Longest), uint32(state)))
}
