package depart

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// leave sends off a household that is ready, or has it call for a vehicle, or holds it.
func (s *System) leave(h *state.Household, at tick.Tick) {
	host := s.readyPartner(h, at)
	if host != nil && h.IsGuest && host.Cars > 0 {
		if s.leave(host, at); h.Stage == state.Gone {
			return
		}
	}
	site := s.originOf(h)
	from := site
	if h.Cars == 0 {
		from = site.withoutCar()
	}
	if h.Has(state.Helpless) {
		s.fetch(h, site, at)
		return
	}
	switch w, found := s.findWay(from, h.Route); {
	case s.wantsBus(h, w, found) && s.canCall(h, site) && site.besiegedUntil <= s.Now:
		s.Call(h, at)
		s.FlagWaiting(h.Site, true)
	case found:
		s.setOff(h, w, at)
	case host != nil && h.IsGuest && host.Stage == state.Held && host.Cars > 0:
		s.hold(h, site, s.whyNoWay(site), at)
	default:
		s.hold(h, site, s.whyNoWay(from), at)
	}
}

// readyPartner returns the household that gives or gets a lift, if it is there and ready.
func (s *System) readyPartner(h *state.Household, at tick.Tick) *state.Household {
	if h.Partner < 0 {
		return nil
	}
	partner := s.HouseholdAt(h.Partner)
	if partner.Stage != state.Preparing && partner.Stage != state.Held || partner.Leaves > at {
		return nil
	}
	return partner
}

func (s *System) canCall(h *state.Household, site origin) bool {
	return s.Town.Offers[h.Service()] && !h.Has(state.Unserved) && site.doorsteps[roads.Car] != roads.NoDoorstep
}

func (s *System) wantsBus(h *state.Household, w way, found bool) bool {
	switch {
	case !s.Town.Offers[town.Evacuation] || h.Role != state.Evacuee:
		return false
	case found && s.IsStruck(h, s.Now):
		// Nobody who can get away stands and waits in the midst of a hazard.
		return false
	case s.IsMarked(h.Site, city.UseTransport):
		return true
	}
	// A walker's table counts a second for each metre.
	return h.Cars == 0 && (!found || w.Time.Seconds() > s.Town.Scenario.Response.WalkLimitM)
}

func (s *System) fetch(h *state.Household, site origin, at tick.Tick) {
	switch {
	case s.canCall(h, site):
		s.Call(h, at)
	case s.Town.Offers[town.Healthcare]:
		s.hold(h, origin{}, state.NoVehicle, at)
	default:
		s.hold(h, origin{}, state.NeedsHelp, at)
	}
}

func (s *System) hold(h *state.Household, site origin, reason state.Reason, at tick.Tick) {
	s.Explain(h, reason, at)
	if h.Stage, h.Leaves = state.Held, at; h.Has(state.Helpless) {
		return
	}
	s.held = append(s.held, h.Index)
	if until := site.besiegedUntil; until > s.Now && until != tick.Never {
		s.Departures.Push(timers.New(until, uint32(h.Index)))
	}
}

func (s *System) setOff(h *state.Household, w way, at tick.Tick) {
	people, hasTravelled := h.People, h.Departed != tick.Never
	who := state.Traveller{Riders: s.Evacuate(h, state.Everyone, at), LeftZone: at, Route: h.Route}
	if w.mode == roads.Foot {
		if hasTravelled {
			s.Ledger.Abandoned += int32(h.Cars)
		}
		s.SetOff(who, w.Start, w.mode, at)
		return
	}
	// The last car has the fewest of them, and takes the pets and guests.
	cars := min(uint16(h.Cars), people)
	if !hasTravelled {
		s.Ledger.Cars += int32(cars)
	}
	for ; cars > 1; cars-- {
		car, seats := who, (people+cars-1)/cars
		car.Riders, people = who.Split(seats), people-seats
		s.SetOff(car, w.Start, w.mode, at)
	}
	if guest := s.readyPartner(h, at); guest != nil && !h.IsGuest && guest.Cars == 0 && s.canBeFetched(guest) {
		guests := s.Evacuate(guest, state.Everyone, at)
		for party := range guests.All() {
			who.Add(*party)
		}
	}
	s.SetOff(who, w.Start, w.mode, at)
}

// canBeFetched keeps a lift from carrying anyone past a closure or over water.
func (s *System) canBeFetched(guest *state.Household) bool {
	w, found := s.findWay(s.originOf(guest), guest.Route)
	return found && w.mode == roads.Car
}
