package depart

import (
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// leaveHome sends off a household's able members, and the household that it gives a lift, or else holds them.
func (s *System) leaveHome(h *state.Household, at tick.Tick) {
	var guest *state.Household
	if h.Partner >= 0 && !h.GetsLift() && s.HouseholdAt(h.Partner).Stage != state.Gone {
		guest = s.HouseholdAt(h.Partner)
	}
	home := s.HomeOf(h)
	doorsteps := home.Doorsteps
	if h.Cars == 0 {
		doorsteps[roads.Car] = roads.NoDoorstep
	}
	w, found := s.findWay(doorsteps, h.Route)
	if !found {
		s.hold(h, home, doorsteps, at)
	} else if who := s.pack(h, home, at); w.mode == roads.Foot {
		s.setOff(who, w, at)
	} else if guest != nil && s.canBeFetched(guest) {
		s.drive(who, uint16(h.Cars), &state.Riders{Party: s.pack(guest, home, at).Party}, w, at)
	} else {
		s.drive(who, uint16(h.Cars), nil, w, at)
	}
	if guest != nil && guest.Stage == state.Preparing {
		s.leaveHome(guest, at)
	}
}

// canBeFetched keeps a lift from carrying anyone past a closure or over water.
func (s *System) canBeFetched(guest *state.Household) bool {
	_, found := s.Atlas.Drivers[guest.Route.Group].Leave(s.HomeOf(guest).Doorsteps[roads.Car], guest.Route.Goal)
	return found
}

// drive shares a household among its cars. The last has the fewest of them, and takes the pets and guests.
func (s *System) drive(who state.Traveller, cars uint16, guests *state.Riders, w way, at tick.Tick) {
	s.Ledger.Cars += int32(cars)
	for ; cars > 1; cars-- {
		car := who
		car.People, car.Pets = (who.People+cars-1)/cars, 0
		who.First, who.People = who.First+town.PersonID(car.People), who.People-car.People
		s.setOff(car, w, at)
	}
	who.With = guests
	s.setOff(who, w, at)
}

// pack turns a household's able members and pets from entities into a traveller.
func (s *System) pack(h *state.Household, home *town.Building, at tick.Tick) state.Traveller {
	s.count(h, state.Moving, at)
	h.Stage = state.Gone
	member, staying := h.FirstMember, ecs.None
	for member != ecs.None {
		link := s.Member.Get(s.Store, member)
		next := link.Next
		if s.HealthProblem.Has(s.Store, member) {
			link.Next, staying = staying, member
		} else {
			s.EndOfFrame.Destroy(member)
		}
		member = next
	}
	h.FirstMember = staying
	party := state.Party{
		First: h.First, Departed: at, People: h.Able, Zone: home.Zone, Pets: h.Pets, Shadow: h.Response == state.Follows,
	}
	return state.Traveller{Riders: state.Riders{Party: party}, LeftZone: at, Route: h.Route}
}

func (s *System) hold(h *state.Household, home *town.Building, doorsteps [2]roads.Doorstep, at tick.Tick) {
	if h.GetsLift() && s.HouseholdAt(h.Partner).Stage != state.Gone {
		doorsteps[roads.Car] = home.Doorsteps[roads.Car]
	}
	reason := state.ReasonOf(home.Isolation)
	switch {
	case reason != state.NoReason:
	case doorsteps == [2]roads.Doorstep{roads.NoDoorstep, roads.NoDoorstep}:
		reason = state.NoFootway
	default:
		reason = s.whyNoWay(doorsteps)
	}
	s.count(h, reason.Status(), at)
	h.Stage, h.Reason = state.Held, reason
	s.heldIndoors = append(s.heldIndoors, h.Index)
}

func (s *System) count(h *state.Household, to state.Status, at tick.Tick) {
	from := state.Waiting
	if h.Stage == state.Held {
		from = h.Reason.Status()
	}
	if h.Response == state.Obeys {
		s.Ledger.Count(int(h.Able), from, to, at)
	}
}
