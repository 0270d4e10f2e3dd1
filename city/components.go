package city

import (
	"errors"

	"github.com/clearway-sim/clearway/engine/ecs"
)

// Age is a stage of life.
type Age uint8

// The ages.
const (
	Child Age = iota
	Teen
	Adult
	Elderly
)

// Gender is a citizen's gender.
type Gender uint8

// The genders.
const (
	Female Gender = iota
	Male
)

// Citizen is a person.
type Citizen struct {
	Age    Age
	Gender Gender
}

// Pet is an animal that goes where its household goes.
type Pet struct{}

// Building is a place that people can be in.
type Building struct{}

// CurrentBuilding says which building a citizen or pet is in.
type CurrentBuilding struct{ Building ecs.Entity }

// HealthProblem marks a citizen who cannot leave unaided.
type HealthProblem struct{}

// Purpose is why someone travels.
type Purpose uint8

// The purposes.
const (
	GoingHome Purpose = iota
	GoingToWork
	GoingToSchool
	Shopping
	Leisure
	// Safety is a trip to an exit or a shelter.
	Safety
)

// Trip is a journey that a citizen has yet to start.
type Trip struct{ Purpose Purpose }

// TravelPurpose is why a citizen is out, or is about to go.
type TravelPurpose struct{ Purpose Purpose }

// ResourceBuyer marks a citizen who is shopping.
type ResourceBuyer struct{}

// AttendingMeeting marks a citizen who is at a meeting.
type AttendingMeeting struct{}

// DangerFlags says what the people in a building should do.
type DangerFlags uint8

// The flags. Evacuate outranks StayIndoors.
const (
	StayIndoors DangerFlags = 1 << iota
	Evacuate
)

// InDanger marks a building that an order covers.
type InDanger struct{ Flags DangerFlags }

// Components holds the handle of each component.
type Components struct {
	Citizen          ecs.Component[Citizen]
	Pet              ecs.Component[Pet]
	Building         ecs.Component[Building]
	CurrentBuilding  ecs.Component[CurrentBuilding]
	HealthProblem    ecs.Component[HealthProblem]
	TripNeeded       ecs.Component[ecs.Buffer[Trip]]
	TravelPurpose    ecs.Component[TravelPurpose]
	ResourceBuyer    ecs.Component[ResourceBuyer]
	AttendingMeeting ecs.Component[AttendingMeeting]
	InDanger         ecs.Component[InDanger]
}

// Register declares the components, under names that start with "city.". It fails if r has any of them already.
func Register(r *ecs.Registry) (*Components, error) {
	c := &Components{}
	var tripErr error
	c.TripNeeded, tripErr = ecs.RegisterBuffer[Trip](r, "city.trip-needed")
	if err := errors.Join(
		tripErr,
		register(r, &c.Citizen, "city.citizen"),
		register(r, &c.Pet, "city.pet"),
		register(r, &c.Building, "city.building"),
		register(r, &c.CurrentBuilding, "city.current-building"),
		register(r, &c.HealthProblem, "city.health-problem"),
		register(r, &c.TravelPurpose, "city.travel-purpose"),
		register(r, &c.ResourceBuyer, "city.resource-buyer"),
		register(r, &c.AttendingMeeting, "city.attending-meeting"),
		register(r, &c.InDanger, "city.in-danger"),
	); err != nil {
		return nil, err
	}
	return c, nil
}

func register[T any](r *ecs.Registry, handle *ecs.Component[T], name string) (err error) {
	*handle, err = ecs.Register[T](r, name)
	return err
}
