package depart

import (
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// origin is where a trip would start.
type origin struct {
	doorsteps [2]roads.Doorstep
	inStreet  bool
	// besiegedUntil is when deadly water leaves the place itself, whatever the street is like.
	besiegedUntil tick.Tick
	isolation     town.Isolation
}

func (s *System) originOf(h *state.Household) (from origin) {
	if h.Place == town.NoBuilding {
		site := s.Site.Get(s.Store, h.Site)
		return origin{doorsteps: site.Doorsteps, inStreet: true, besiegedUntil: site.BesiegedUntil}
	}
	building := &s.Town.Buildings[h.Place]
	if from.doorsteps, from.isolation = building.Doorsteps, building.Isolation; building.Reached <= s.Now {
		from.besiegedUntil = s.Site.Get(s.Store, h.Site).BesiegedUntil
	}
	return from
}

func (from origin) withoutCar() origin {
	from.doorsteps[roads.Car] = roads.NoDoorstep
	return from
}

// way is a start that has been chosen.
type way struct {
	routing.Option
	mode roads.Mode
}

// findWay tries by car, then on foot.
func (s *System) findWay(from origin, route routing.Route) (way, bool) {
	if from.besiegedUntil > s.Now {
		return way{}, false
	}
	if option, found := s.Atlas.Drivers[route.Group].Leave(from.doorsteps[roads.Car], route.Goal); found {
		return way{option, roads.Car}, true
	}
	leave := s.Atlas.Walkers.Leave
	if from.inStreet {
		leave = s.Atlas.Walkers.Escape
	}
	option, found := leave(from.doorsteps[roads.Foot], route.Goal.OnFoot())
	return way{option, roads.Foot}, found
}

// whyNoWay explains a failure of findWay.
func (s *System) whyNoWay(from origin) state.Reason {
	either := func(test func(roads.Doorstep, roads.Mode) bool) bool {
		return test(from.doorsteps[roads.Car], roads.Car) || test(from.doorsteps[roads.Foot], roads.Foot)
	}
	deadly := func(d roads.Doorstep, _ roads.Mode) bool {
		return d != roads.NoDoorstep && s.Atlas.Rules[d.Street.Forward()]&roads.Deadly != 0
	}
	switch {
	case from.isolation != town.Connected:
		return state.ReasonOf(from.isolation)
	case from.doorsteps == [2]roads.Doorstep{roads.NoDoorstep, roads.NoDoorstep}:
		return state.NoFootway
	case from.besiegedUntil == tick.Never:
		return state.HazardOutside
	case from.besiegedUntil > s.Now || either(s.Atlas.WillReopen):
		return state.AwaitingReopening
	case either(deadly):
		return state.HazardOutside
	case either(s.Atlas.LeadsToFullShelter):
		return state.SheltersFull
	}
	return state.RoadsClosed
}
