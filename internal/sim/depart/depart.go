// Package depart starts trips, and holds those who have no way to go until the roads change.
package depart

import (
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// System is one cell's departures.
type System struct {
	*state.Cell
	// heldIndoors lists households by index.
	heldIndoors  []int32
	heldOutdoors []stopped
	// warmth is never read. It keeps the compiler from dropping the reads of warm.
	warmth int32
}

// Next returns when a trip is next to be planned.
func (s *System) Next() tick.Tick { return s.Departures.Next() }

// Run plans the trips that are due.
func (s *System) Run() {
	for s.Departures.Next() < s.End {
		index := s.Departures.Pop().ID()
		if index%warmBatch == 0 {
			s.warm(int(index))
		}
		h := s.HouseholdAt(int32(index))
		if change := s.Atlas.NextChange(); change <= h.Leaves {
			s.Departures.Push(timers.New(change, index))
		} else {
			s.leaveHome(h, h.Leaves)
		}
	}
}

// Retry looks again for a way for everyone who is held.
func (s *System) Retry() {
	indoors, outdoors := s.heldIndoors, s.heldOutdoors
	s.heldIndoors, s.heldOutdoors = nil, nil
	for _, index := range indoors {
		// Its host may have just taken it along.
		if h := s.HouseholdAt(index); h.Stage == state.Held {
			s.leaveHome(h, max(h.Leaves, s.Now))
		}
	}
	for _, held := range outdoors {
		s.goOn(held, s.Now)
	}
}

// HoldsAnyone reports whether anyone here would go on if the roads changed.
func (s *System) HoldsAnyone() bool {
	for _, index := range s.heldIndoors {
		if h := s.HouseholdAt(index); h.Stage == state.Held && h.Reason == state.AwaitingReopening {
			return true
		}
	}
	for _, held := range s.heldOutdoors {
		if held.reason == state.AwaitingReopening {
			return true
		}
	}
	return false
}

// way is a start that has been chosen.
type way struct {
	roads.Start
	mode roads.Mode
}

// findWay tries by car, then on foot. The car's doorstep is roads.NoDoorstep for those without one.
func (s *System) findWay(doorsteps [2]roads.Doorstep, route routing.Route) (way, bool) {
	if option, found := s.Atlas.Drivers[route.Group].Leave(doorsteps[roads.Car], route.Goal); found {
		return way{option.Start, roads.Car}, true
	}
	option, found := s.Atlas.Walkers.Leave(doorsteps[roads.Foot], route.Goal.OnFoot())
	return way{option.Start, roads.Foot}, found
}

// whyNoWay explains a failure of findWay for those who have some doorstep.
func (s *System) whyNoWay(doorsteps [2]roads.Doorstep) state.Reason {
	either := func(test func(roads.Doorstep, roads.Mode) bool) bool {
		return test(doorsteps[roads.Car], roads.Car) || test(doorsteps[roads.Foot], roads.Foot)
	}
	switch {
	case either(s.Atlas.WillReopen):
		return state.AwaitingReopening
	case either(s.Atlas.LeadsToFullShelter):
		return state.SheltersFull
	}
	return state.RoadsClosed
}

// setOff hands a traveller to the cell that looks after the start of their way.
func (s *System) setOff(who state.Traveller, w way, at tick.Tick) {
	m := state.Message{Kind: state.CarJoins, Traveller: who, State: roads.State(w.Link), At: at, Number: w.LeftCm}
	cell := s.Net.EntryCell(w.Link)
	if w.mode == roads.Foot {
		m.Kind, cell = state.WalkerSetsOff, s.Net.ExitCell(w.Link)
	}
	s.Send(cell, m)
}

// Encode writes who is held, for the state hash.
func (s *System) Encode(e *state.Encoder) {
	e.Put(int32(len(s.heldIndoors)), int32(len(s.heldOutdoors)))
	e.Put(s.heldIndoors...)
	for i := range s.heldOutdoors {
		held := &s.heldOutdoors[i]
		held.Encode(e)
		e.Put(int32(held.where.Street), held.where.AlongCm, int32(held.reason), state.Flag(held.hasCar))
	}
}
