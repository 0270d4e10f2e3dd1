package state

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Response is what a household does about orders. With none, it leaves only when a hazard reaches it.
type Response uint8

// The responses.
const (
	// Obeys is leaving on its own zone's order to evacuate, or on a hazard's warning.
	Obeys Response = 1 << iota
	// Follows is leaving unasked, on a nearby zone's order.
	Follows
	// Early is leaving at the run's first order.
	Early
)

// Stage is how far a household has got.
type Stage uint8

// The stages.
const (
	Unordered Stage = iota
	// Ordered households have not yet been seen by the evacuate system.
	Ordered
	Preparing
	// Leaving households are out of the door when their building falls.
	Leaving
	// Calling households are ready, and wait for a vehicle.
	Calling
	// Held households are ready, but have no way out.
	Held
	Gone
)

// Household is the members of one household who are at one site and alike. Those who need help are one of their own.
// Its entity stays in its cell when they have left.
type Household struct {
	Site ecs.Entity
	// FirstMember starts the chain of its citizens, in order of id, and then its pets.
	FirstMember ecs.Entity
	// NextAtSite continues the chain that Site.FirstHousehold starts.
	NextAtSite ecs.Entity

	// Index is its place in Cell.Households. Partner is that of the household that it gives or gets a lift, or -1.
	Index, Partner int32
	// First is the first person of the whole household, by whose id it draws.
	First town.PersonID
	// Place repeats Site.Building.
	Place town.BuildingID
	// Delay is from an order to leaving. Leaves is when it is ready, once it has been ordered.
	Delay, Leaves tick.Tick
	Traits
	People   uint16
	Route    routing.Route
	Cars     uint8
	Response Response
	Stage    Stage
	// Reason gives its status.
	Reason Reason
	// IsGuest marks the partner who gets the lift.
	IsGuest bool
}

// Member ties a citizen or pet to a household.
type Member struct {
	Household, Next ecs.Entity
	// Person is NoPerson for a pet.
	Person town.PersonID
}

// NoPerson stands for none.
const NoPerson = ^town.PersonID(0)

// Site is a place where people stay: a building, its ruin, or a spot by the road.
type Site struct {
	FirstHousehold ecs.Entity
	// Building is town.NoBuilding for a spot or a lost shelter. Only those have Doorsteps here.
	Building  town.BuildingID
	Doorsteps [2]roads.Doorstep
	// WarnedUntil is when the hazards' warnings end, and BesiegedUntil when deadly water leaves. Both start at 0.
	WarnedUntil, BesiegedUntil tick.Tick
	// Waiting counts those who call for a bus and for an ambulance.
	Waiting [town.Maintenance]int32
}

// Components holds the handles of the public components and of the simulation's own, and their usual sets.
type Components struct {
	*city.Components
	Registry  *ecs.Registry
	Household ecs.Component[Household]
	Member    ecs.Component[Member]
	Site      ecs.Component[Site]
	Errand    ecs.Component[Errand]

	BuildingType, MarkedType, SpotType, HouseholdType, VehicleType *ecs.Archetype
	// CitizenTypes and PetTypes are indexed by whereabouts, and the first then by needing help.
	CitizenTypes [whereaboutsCount][2]*ecs.Archetype
	PetTypes     [whereaboutsCount]*ecs.Archetype
}

// Whereabouts is the kind of place that a citizen or pet is in.
type Whereabouts uint8

// The whereabouts.
const (
	Indoors Whereabouts = iota
	Outdoors
	InVehicle
	whereaboutsCount
)

// NewComponents registers the components of a run.
func NewComponents() (Components, error) {
	r := &ecs.Registry{}
	public, err := city.Register(r)
	if err != nil {
		return Components{}, err
	}
	c := Components{
		Components: public,
		Registry:   r,
		Household:  ecs.Must(ecs.Register[Household](r, "sim.household")),
		Member:     ecs.Must(ecs.Register[Member](r, "sim.member")),
		Site:       ecs.Must(ecs.Register[Site](r, "sim.site")),
		Errand:     ecs.Must(ecs.Register[Errand](r, "sim.errand")),
	}
	c.BuildingType, c.SpotType = r.Archetype(c.Building, c.Site), r.Archetype(c.Site)
	c.MarkedType = r.Archetype(c.Building, c.Site, c.InDanger)
	c.HouseholdType, c.VehicleType = r.Archetype(c.Household), r.Archetype(c.Vehicle, c.Passengers)
	places := [...]ecs.AnyComponent{Indoors: c.CurrentBuilding, Outdoors: c.Walking, InVehicle: c.CurrentVehicle}
	for where, place := range places {
		c.CitizenTypes[where] = [2]*ecs.Archetype{
			r.Archetype(c.Citizen, c.Member, c.TripNeeded, place),
			r.Archetype(c.Citizen, c.Member, c.TripNeeded, place, c.HealthProblem),
		}
		c.PetTypes[where] = r.Archetype(c.Pet, c.Member, place)
	}
	return c, nil
}
