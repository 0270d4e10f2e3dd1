package city

import (
	"github.com/clearway-sim/clearway/engine/cadence"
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
type Pet struct{ Type PetType }

// PetType is a kind of animal.
type PetType uint8

// The kinds of pet.
const (
	Dog PetType = iota
	Cat
)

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
type Trip struct {
	// Vehicle is the one to board, or ecs.None for a trip by their own means.
	Vehicle ecs.Entity
	Purpose Purpose
}

// TripSource marks a citizen or pet who is just leaving a building. It takes the place of [CurrentBuilding].
type TripSource struct{ Building ecs.Entity }

// Walking marks a citizen or pet who is out of doors, with no vehicle.
type Walking struct{}

// Unspawned marks a vehicle, citizen or pet who has yet to get out onto the road.
type Unspawned struct{}

// Deleted marks a building or vehicle that is lost. Its people emerge before any other system runs.
type Deleted struct{}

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
	// UseTransport has them wait for a bus, even if they have a car.
	UseTransport
	// WaitingCitizens is set while someone waits for a bus and none is boarding.
	WaitingCitizens
)

// InDanger marks a building that an order or a hazard's warning covers.
type InDanger struct {
	// Ends is when the mark is lifted, or cadence.Never.
	Ends  cadence.Frame
	Flags DangerFlags
}
