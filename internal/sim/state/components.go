package state

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Response is what a household does about the order that reaches it.
type Response uint8

// The responses.
const (
	Stays Response = iota
	Obeys
	// Follows is leaving unasked, on a nearby zone's order.
	Follows
)

// Stage is how far a household's able members have got.
type Stage uint8

// The stages, in order. Only Held may be skipped.
const (
	Unordered Stage = iota
	// Ordered households have not yet been seen by the evacuate system.
	Ordered
	Preparing
	// Held households are ready to go, but have no way out.
	Held
	Gone
)

// Household is people who live together. Its entity stays in its cell when they leave.
type Household struct {
	Building ecs.Entity
	// FirstMember starts the chain of its citizens and pets that are at home.
	FirstMember ecs.Entity
	// NextInBuilding continues the chain that Home.FirstHousehold starts.
	NextInBuilding ecs.Entity

	// Index is its place in Cell.Households. Partner is that of the household that it gives or gets a lift, or -1.
	Index, Partner int32
	First          town.PersonID
	// Place is the town's id of Building.
	Place town.BuildingID
	// Leaves is its delay after the order, until the order comes, and then the time at which it leaves.
	Leaves tick.Tick
	// The first Able of its people can leave unaided.
	People, Able uint16
	Cars, Pets   uint8
	Route        routing.Route
	Response     Response
	Stage        Stage
	// Reason says why it is Held.
	Reason Reason
}

// GetsLift reports whether the household is to ride with its partner.
func (h *Household) GetsLift() bool { return h.Partner >= 0 && h.Cars == 0 }

// Member ties a citizen or pet to a household.
type Member struct{ Household, Next ecs.Entity }

// Home ties a building to the town, and to the households in it.
type Home struct {
	FirstHousehold ecs.Entity
	ID             town.BuildingID
}

// Components holds the handles of the public components and of the simulation's own.
type Components struct {
	*city.Components
	Registry  *ecs.Registry
	Household ecs.Component[Household]
	Member    ecs.Component[Member]
	Home      ecs.Component[Home]
}

// NewComponents registers the components of a run.
func NewComponents() (Components, error) {
	r := &ecs.Registry{}
	public, err := city.Register(r)
	return Components{
		Components: public,
		Registry:   r,
		Household:  ecs.Must(ecs.Register[Household](r, "sim.household")),
		Member:     ecs.Must(ecs.Register[Member](r, "sim.member")),
		Home:       ecs.Must(ecs.Register[Home](r, "sim.home")),
	}, err
}
