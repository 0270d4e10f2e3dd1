package sim

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/sim/populace"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// hunt is a search under way.
type hunt struct {
	*Onlooker
	now tick.Tick
	// people and vehicles are those still missing, in order.
	people   []town.PersonID
	vehicles []town.VehicleID
	// cell is the one being searched.
	cell  int
	found Found
}

var tasks = [...]string{
	state.Idle: "driving", state.Fetching: "on its way to fetch people", state.Delivering: "taking people to safety",
	state.Clearing: "on its way to clear debris", state.Visiting: "on its way to a call",
}

// followTrails finds those who are known to be still unmade, and returns the cells that the rest are likely to be in.
func (h *hunt) followTrails() map[int]bool {
	likely := map[int]bool{}
	_, made := h.made()
	h.people = slices.DeleteFunc(h.people, func(id town.PersonID) bool {
		last, known := h.trails[sought{id: uint32(id)}]
		switch {
		case last.unmade != nil && last.made == made:
			h.found.People = append(h.found.People, *last.unmade)
			return true
		case !known || last.unmade != nil:
			last.cell = int(h.town.HomeOf(id).Cell)
		}
		likely[last.cell] = true
		return false
	})
	for _, id := range h.vehicles {
		if last, known := h.trails[sought{uint32(id), true}]; known {
			likely[last.cell] = true
		}
	}
	return likely
}

func (h *hunt) search(b *berth) {
	c := h.read(b)
	if c == nil {
		return
	}
	h.cell = int(b.id)
	if c.glimpse(h.now, h.seeTraveller); len(h.people)+len(h.vehicles) == 0 {
		return
	}
	see := &state.Census{Run: h.sim.run, Party: h.seeStill, Vehicle: func(v *state.Vehicle) {
		h.seeVehicle(FoundVehicle{ID: v.ID, IsWreck: true, Doing: "wrecked"})
	}}
	see.InLedger(&c.Ledger)
	// A census sees those at a site one by one, so their parties are made up here.
	for index := range int32(len(c.Households)) {
		household := c.HouseholdAt(index)
		if household == nil || household.Stage == state.Gone || !h.wantsAnyFrom(household.First) {
			continue
		}
		see.Party = func(s state.Sighting) {
			before := len(h.found.People)
			if h.seeStill(s); len(h.found.People) > before {
				h.found.People[before].Sighting.People = household.People
			}
		}
		for _, id := range c.Members(household) {
			if id != state.NoPerson {
				party := state.Party{First: id, People: 1, Traits: household.Traits}
				see.Staying(party, c.Locate(household.Site), household.Reason, household.Leaves)
			}
		}
	}
}

// wantsAnyFrom reports whether anyone is missing from the household that starts with a person.
func (h *hunt) wantsAnyFrom(first town.PersonID) bool {
	i, _ := slices.BinarySearch(h.people, first)
	return i < len(h.people) && h.sim.run.HouseholdOf(h.people[i]) == first
}

func (h *hunt) searchUnmade() {
	cells, made := h.made()
	before := len(h.found.People)
	populace.CensusOfUnmade(h.sim.run, cells, &state.Census{Run: h.sim.run, Party: h.seeStill})
	for _, person := range h.found.People[before:] {
		h.trails[sought{id: uint32(person.ID)}] = trail{unmade: &person, made: made}
	}
}

// take strikes a party's people off the missing, and returns those who were.
func (h *hunt) take(party *state.Party) []town.PersonID {
	from, _ := slices.BinarySearch(h.people, party.First)
	until := from
	for ; until < len(h.people) && h.people[until] < party.First+town.PersonID(party.People); until++ {
		h.trails[sought{id: uint32(h.people[until])}] = trail{cell: h.cell}
	}
	if until == from {
		return nil
	}
	taken := slices.Clone(h.people[from:until])
	h.people = slices.Delete(h.people, from, until)
	return taken
}

func (h *hunt) seeStill(s state.Sighting) {
	for _, id := range h.take(&s.Party) {
		person := FoundPerson{ID: id, Sighting: s, Vehicle: state.NoVehicleID}
		switch {
		case s.Status == state.Safe:
			person.At = h.town.Destinations[s.Destination].At
		case s.Building != town.NoBuilding:
			person.At = h.town.Buildings[s.Building].At
		default:
			person.At = h.town.Net.PointOf(s.Where)
		}
		h.found.People = append(h.found.People, person)
	}
}

func (h *hunt) seeTraveller(g state.Glimpse) {
	vehicle := state.NoVehicleID
	if v := vehicleOf(&g); v != nil {
		if vehicle = v.ID; slices.Contains(h.vehicles, v.ID) {
			found := FoundVehicle{ID: v.ID, Doing: g.Doing}
			if found.At, _ = h.place(&g); found.Doing == "" {
				found.Doing = tasks[v.Task]
			}
			for party := range g.All() {
				found.Riders = appendPeople(found.Riders, party)
			}
			h.seeVehicle(found)
		}
	}
	for party := range g.All() {
		for _, id := range h.take(party) {
			person := FoundPerson{ID: id, IsTravelling: true, Mode: g.Mode, Vehicle: vehicle, Sighting: state.Sighting{
				Party: *party, Status: state.Moving, Reason: state.OnTheWay, Location: state.InStreet(g.Where),
			}}
			if person.At, _ = h.place(&g); party.Role == state.Bystander {
				person.Sighting.Status, person.Sighting.Reason = state.Stayed, state.NoReason
			}
			h.found.People = append(h.found.People, person)
		}
	}
}

func (h *hunt) seeVehicle(found FoundVehicle) {
	if i, isMissing := slices.BinarySearch(h.vehicles, found.ID); isMissing {
		h.vehicles, h.found.Vehicles = slices.Delete(h.vehicles, i, i+1), append(h.found.Vehicles, found)
		h.trails[sought{uint32(found.ID), true}] = trail{cell: h.cell}
	}
}
