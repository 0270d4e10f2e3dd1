package city

import (
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/ecs"
)

// Vehicle is a car or one of the fleet, while it stands still.
type Vehicle struct{}

// Boarding marks a vehicle that is taking people on.
type Boarding struct{}

// ServiceDispatch says whose request a vehicle serves.
type ServiceDispatch struct {
	Place ecs.Entity
	// Evacuation is set for a bus or a van, which takes anyone. An ambulance takes only those with a health problem.
	Evacuation bool
}

// Passenger is a citizen or pet in a vehicle's list.
type Passenger struct{ Passenger ecs.Entity }

// CurrentVehicle says which vehicle a citizen or pet is in.
type CurrentVehicle struct {
	Vehicle ecs.Entity
	// Since is when their journey began.
	Since cadence.Frame
}
