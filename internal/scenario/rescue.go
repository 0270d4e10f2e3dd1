package scenario

import (
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
)

// VehicleKind is a kind of fleet vehicle.
type VehicleKind uint8

// The kinds of vehicle.
const (
	Bus VehicleKind = iota
	Van
	Ambulance
	RoadCrew
)

func (k VehicleKind) String() string { return [...]string{"bus", "van", "ambulance", "road-crew"}[k] }

// Squad is some vehicles that are alike.
type Squad struct {
	Kind VehicleKind
	// Seats is 0 for a road crew.
	Count, Seats int
	// Base is where they start. For one given by a shelter's name, it is that shelter's point.
	Base geo.Point
	// BaseName is set instead while that shelter is in a file that has yet to be read.
	BaseName  string
	BasePlace fault.Place
	ReadyS    float64
	// BoardS and AlightS are for each rider, and WorkS for each stretch of road that a crew clears.
	BoardS, AlightS, WorkS float64
	Place                  fault.Place
}

// HazardKind is a kind of hazard.
type HazardKind uint8

// The kinds of hazard.
const (
	Flood HazardKind = iota
	Fire
	Collapse
)

func (k HazardKind) String() string { return [...]string{"flood", "fire", "collapse"}[k] }

// Hazard strikes all of an area at one time, or as a file says.
type Hazard struct {
	// Name defaults to the kind, numbered if there are several of it.
	Name string
	Kind HazardKind
	Area Area
	// Source, unless it is nil, stands in for Area and DepthM, and for AtS if it is timed.
	Source *HazardFile
	// AtS and UntilS include any offset, and AtS is at least 0. UntilS is +Inf when not given.
	AtS, UntilS float64
	WarningS    float64
	// Lethality is the share of those in a destroyed building or vehicle who die.
	Lethality float64
	// DepthM and FatalDepthM are a flood's.
	DepthM, FatalDepthM float64
	// Debris is set for a collapse that blocks its roads to cars.
	Debris bool
	Place  fault.Place
}

// Trigger holds an order back until a share of another zone's evacuees is safe.
type Trigger struct {
	// Zone indexes Scenario.Zones. It is one that evacuates, and triggers form no loop.
	Zone  int
	Share float64
}

// Background is a steady stream of cars that have nothing to do with the evacuation.
type Background struct {
	From, To geo.Point
	VehH     float64
	// It runs from the start of the run. UntilS is +Inf when not given.
	UntilS float64
	Place  fault.Place
}

// Junction sets the shares of green at a junction, as police or a signal's timing would.
type Junction struct {
	At    geo.Point
	Green []Green
	Place fault.Place
}

// Green is the share of the time that a street's approaches to a junction may go.
type Green struct {
	Street string
	Share  float64
}
