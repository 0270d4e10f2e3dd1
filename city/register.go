package city

import (
	"errors"

	"github.com/clearway-sim/clearway/engine/ecs"
)

// Components holds the handle of each component.
type Components struct {
	Citizen          ecs.Component[Citizen]
	Pet              ecs.Component[Pet]
	Body             ecs.Component[BodyID]
	Building         ecs.Component[Building]
	CurrentBuilding  ecs.Component[CurrentBuilding]
	HealthProblem    ecs.Component[HealthProblem]
	TravelPurpose    ecs.Component[TravelPurpose]
	TripSource       ecs.Component[TripSource]
	ResourceBuyer    ecs.Component[ResourceBuyer]
	AttendingMeeting ecs.Component[AttendingMeeting]
	InDanger         ecs.Component[InDanger]
	Walking          ecs.Component[Walking]
	Unspawned        ecs.Component[Unspawned]
	Deleted          ecs.Component[Deleted]
	Vehicle          ecs.Component[Vehicle]
	CurrentVehicle   ecs.Component[CurrentVehicle]
	Boarding         ecs.Component[Boarding]
	ServiceDispatch  ecs.Component[ServiceDispatch]
	TripNeeded       ecs.Component[ecs.Buffer[Trip]]
	Passengers       ecs.Component[ecs.Buffer[Passenger]]
}

// Register declares the components, under names that start with "city.". It fails if r has any of them already.
func Register(r *ecs.Registry) (*Components, error) {
	c := &Components{}
	var tripErr, passengerErr error
	c.TripNeeded, tripErr = ecs.RegisterBuffer[Trip](r, "city.trip-needed")
	c.Passengers, passengerErr = ecs.RegisterBuffer[Passenger](r, "city.passengers")
	if err := errors.Join(
		tripErr, passengerErr,
		register(r, &c.Citizen, "city.citizen"),
		register(r, &c.Pet, "city.pet"),
		register(r, &c.Body, "city.body"),
		register(r, &c.Building, "city.building"),
		register(r, &c.CurrentBuilding, "city.current-building"),
		register(r, &c.HealthProblem, "city.health-problem"),
		register(r, &c.TravelPurpose, "city.travel-purpose"),
		register(r, &c.TripSource, "city.trip-source"),
		register(r, &c.ResourceBuyer, "city.resource-buyer"),
		register(r, &c.AttendingMeeting, "city.attending-meeting"),
		register(r, &c.InDanger, "city.in-danger"),
		register(r, &c.Walking, "city.walking"),
		register(r, &c.Unspawned, "city.unspawned"),
		register(r, &c.Deleted, "city.deleted"),
		register(r, &c.Vehicle, "city.vehicle"),
		register(r, &c.CurrentVehicle, "city.current-vehicle"),
		register(r, &c.Boarding, "city.boarding"),
		register(r, &c.ServiceDispatch, "city.service-dispatch"),
	); err != nil {
		return nil, err
	}
	return c, nil
}

func register[T any](r *ecs.Registry, handle *ecs.Component[T], name string) (err error) {
	*handle, err = ecs.Register[T](r, name)
	return err
}
