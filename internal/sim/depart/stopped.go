package depart

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// stopped is a traveller by the roadside.
type stopped struct {
	state.Traveller
	where  roads.Doorstep
	hasCar bool
	reason state.Reason
}

// Stop takes a traveller whose way has ended, and finds them another or holds them.
func (s *System) Stop(m *state.Message) {
	where := s.Net.BeforeEnd(roads.LinkID(m.State), m.Number)
	s.goOn(stopped{m.Traveller, where, m.Kind == state.DriverStops, state.OnTheWay}, m.At)
}

func (s *System) goOn(who stopped, at tick.Tick) {
	doorsteps := [2]roads.Doorstep{roads.NoDoorstep, who.where}
	if who.hasCar {
		doorsteps[roads.Car] = who.where
	}
	before := who.reason.Status()
	w, found := s.findWay(doorsteps, who.Route)
	if !found {
		who.reason = s.whyNoWay(doorsteps)
		s.Ledger.CountRiders(&who.Riders, before, who.reason.Status(), at)
		s.heldOutdoors = append(s.heldOutdoors, who)
		return
	}
	if who.hasCar && w.mode == roads.Foot {
		s.Ledger.Abandoned++
	}
	s.Ledger.CountRiders(&who.Riders, before, state.Moving, at)
	s.setOff(who.Traveller, w, at)
}

// Census reports those who are held by the roadside.
func (s *System) Census(see state.Census) {
	for i := range s.heldOutdoors {
		held, means := &s.heldOutdoors[i], state.OnFoot
		if held.hasCar {
			means = state.OwnCar
		}
		see.Outdoors(s.Town, &held.Traveller, means, held.where, held.reason)
	}
}
