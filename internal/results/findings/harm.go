package findings

import "github.com/clearway-sim/clearway/internal/geo"

// Emerged counts those whom a hazard forced out of a building or vehicle alive.
type Emerged struct {
	People int `json:"people"`
	Pets   int `json:"pets"`
}

// Harm is what the hazards did.
type Harm struct {
	// Caught counts the people who were at a place when a hazard reached it, each once. It includes the casualties.
	Caught             int `json:"caught"`
	BuildingsDestroyed int `json:"buildings_destroyed"`
	VehiclesWrecked    int `json:"vehicles_wrecked"`
	// Margins holds the worst few of Findings.Margins.
	Margins []Margin `json:"margins"`
}

// Margin is the time that a building's people had to spare.
type Margin struct {
	// Place is the building's name, or else its street's. It may be empty.
	Place string     `json:"place"`
	At    [2]float64 `json:"at"`
	// People have been in it, and Caught were when the hazard came.
	People  int     `json:"people"`
	Caught  int     `json:"caught"`
	HazardS float64 `json:"hazard_s"`
	// MarginS is HazardS less the last departure. It is nil if someone never left.
	MarginS *float64 `json:"margin_s"`
}

// Catch is a place where a hazard reached people, indoors or out.
type Catch struct {
	At                 geo.Point
	People, Casualties int
}

// HazardOutline is where a hazard strikes at one time. It has no polygons if that is everywhere.
type HazardOutline struct {
	// Kind is "flood", "fire" or "collapse".
	Name, Kind string
	AtS        float64
	// UntilS is +Inf if it does not end.
	UntilS   float64
	Polygons []geo.Polygon
}
