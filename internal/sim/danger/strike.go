package danger

import (
	"slices"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/hazard"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

func (s *System) strike(strike town.Strike) {
	switch strike.Target {
	case town.StrikesStreet:
		s.strikeStreet(roads.StreetID(strike.ID), s.lethality(strike))
	case town.StrikesBuilding:
		s.strikeSite(s.SiteOf(town.BuildingID(strike.ID)), &s.Town.Buildings[strike.ID], strike)
	case town.StrikesShelter:
		s.strikeSite(s.loseShelter(town.DestinationID(strike.ID)), nil, strike)
	}
}

func (s *System) lethality(strike town.Strike) float64 {
	switch strike.Effect {
	case hazard.Drowns:
		return 1
	case hazard.Destroys:
		return s.Town.Scenario.Hazards[strike.Hazard].Lethality
	}
	return 0
}

func (s *System) strikeStreet(street roads.StreetID, lethality float64) {
	for _, spot := range s.Spots[street] {
		if !s.Building.Has(s.Store, spot) {
			s.harm(spot, lethality)
		}
	}
	s.onStreet(state.Blow{Street: street, Lethality: lethality})
}

func (s *System) strikeSite(site ecs.Entity, building *town.Building, strike town.Strike) {
	stands := s.Building.Has(s.Store, site) && !s.Deleted.Has(s.Store, site)
	switch record := s.Site.Get(s.Store, site); strike.Effect {
	case hazard.Warns:
		record.WarnedUntil = max(record.WarnedUntil, strike.Until)
		s.mark(site, building)
		s.alert(site, strike.At)
	case hazard.Lifts:
		s.mark(site, building)
		for h := range s.HouseholdsAt(site) {
			// They are evacuees already, and the evacuate system will no longer look at them.
			if h.Stage == state.Ordered {
				s.Prepare(h)
			}
		}
	case hazard.Drowns:
		if record.BesiegedUntil = max(record.BesiegedUntil, strike.Until); !stands {
			s.harm(site, 1)
		}
	case hazard.Destroys:
		if s.harm(site, s.lethality(strike)); stands {
			s.Ledger.BuildingsDestroyed++
			s.Delete(site)
		}
	case hazard.Reaches:
		s.harm(site, 0)
	}
}

func (s *System) harm(site ecs.Entity, lethality float64) {
	for h := range s.HouseholdsAt(site) {
		if h.Stage == state.Leaving {
			s.HarmHousehold(h, 0)
		} else if s.HarmHousehold(h, lethality); h.Stage != state.Gone {
			s.ForceOut(h)
		}
	}
}

// loseShelter closes a shelter for good, and makes it a building like any other, whose people have to leave.
func (s *System) loseShelter(d town.DestinationID) ecs.Entity {
	shelter, place := s.ShelterAt(d), &s.Town.Destinations[d]
	if shelter.Site != ecs.None {
		return shelter.Site
	}
	s.Publish(routing.ShelterIsLost, int32(d))
	shelter.Site = s.AddSpot(s.Net.AtJunction(slices.Concat(place.Junctions[:]...)[0]))
	s.Building.Add(s.Store, shelter.Site, city.Building{})
	s.Site.Get(s.Store, shelter.Site).WarnedUntil = tick.Never
	s.mark(shelter.Site, nil)
	for guests := slices.Collect(shelter.Guests.All); len(guests) > 0; {
		// Those who came in one car leave in it.
		who, hasCar := state.Traveller{Route: s.RouteOf(s.HouseholdOf(guests[0].First))}, guests[0].Means == state.OwnCar
		for ; len(guests) > 0 && (who.People == 0 || ridesAlong(guests[0].Means)); guests = guests[1:] {
			s.Count(&guests[0].Traits, int(guests[0].People), state.Safe, state.Moving, s.Now)
			who.Add(guests[0].Party)
		}
		s.Unpack(&who, shelter.Site, state.Indoors, hasCar)
	}
	shelter.Guests = state.Arrivals{}
	return shelter.Site
}

func ridesAlong(means state.Means) bool { return means == state.SameCar || means == state.Lift }
