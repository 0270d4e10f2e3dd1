// Package scenario reads and checks the user's YAML. It opens no other file.
package scenario

import (
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
)

// Scenario is a checked scenario file with every default filled in. Times are seconds from the start of the run.
type Scenario struct {
	// File is the path that the user gave.
	File string
	// Name defaults to the file's name without its extension.
	Name      string
	Map       File
	Seed      uint64
	DurationS float64
	// StartS is the time of day, in seconds. DailyLife is false for the default, 03:00, at which everyone stays at home.
	StartS     float64
	DailyLife  bool
	Population Population
	// With a ZoneFile, Zones holds those that it names, with no Area. A town's own copy of the scenario has the
	// zones, exits and shelters of the files filled in.
	Zones    []Zone
	ZoneFile *ZoneFile
	Response Response
	// AutoExits is true for `exits: auto`, the default. Exits is then empty.
	AutoExits   bool
	Exits       []Exit
	ExitsPlace  fault.Place
	ExitFile    *Source
	Shelters    []Shelter
	ShelterFile *ShelterFile
	Traffic     Traffic
	Roads       []RoadChange
	Fleet       []Squad
	Hazards     []Hazard

	// Commands lists those that a run has been given. What they added is at the end of the lists above.
	Commands []*Command
}

// File is another file that the scenario names.
type File struct {
	// Path is already joined to the scenario's folder.
	Path string
	// Columns maps our name for a field to the file's own.
	Columns map[string]string
	// CRS is the coordinate system to take if the file names none, such as "EPSG:32613". It may be empty.
	CRS string
	// Layer chooses among the layers, sheets or folders of a file that has several. It may be empty.
	Layer string
	Place fault.Place
}

// Population says who lives in the town. With none of Total, Households and Census, floor area decides.
type Population struct {
	// Total is 0 when not given.
	Total            int
	Households       *File
	Census           *Census
	Groups           []Group
	HouseholdSize    float64
	CarsPerHousehold float64
	Carless          float64
	Lift             float64
	NeedsHelp        float64
	// NeedsHelpInCare replaces NeedsHelp in hospitals and care homes, unless it is nil.
	NeedsHelpInCare *float64
	Place           fault.Place
}

// Area is a part of the earth. Exactly one of Everywhere, Box, Circle, Polygon and File is set.
type Area struct {
	Everywhere bool
	Box        *geo.Box
	Circle     *Circle
	Polygon    []geo.Point
	File       *File
	// Where keeps the features of File whose every named field has one of the listed values.
	Where map[string][]string
	Place fault.Place
}

// Circle is the ground within a distance of a point.
type Circle struct {
	Center  geo.Point
	RadiusM float64
}

// Zone is an area with one order.
type Zone struct {
	Name        string
	Area        Area
	StayIndoors bool
	// OrderS is 0 where After is set.
	OrderS            float64
	After             *Trigger
	Compliance, Early float64
	Transport         bool
	Place             fault.Place
}

// Action returns the order as a scenario spells it.
func (z *Zone) Action() string {
	if z.StayIndoors {
		return "stay-indoors"
	}
	return "evacuate"
}

// Trigger holds an order back until a share of another zone's evacuees is safe.
type Trigger struct {
	// Zone indexes Scenario.Zones. It is one that evacuates, and triggers form no loop.
	Zone  int
	Share float64
}

// Response says how people answer an order.
type Response struct {
	Departure Departure
	// Shadow has a share of 0 unless given.
	Shadow    Shadow
	ToShelter float64
	WalkSpeed WalkSpeed
	// WalkLimitM is how far those with no car walk rather than wait for a bus.
	WalkLimitM float64
}

// Departure is the distribution of the delay between an order and leaving: a Rayleigh one, or else a curve.
type Departure struct {
	// Description is for the report, such as "residents" or "evenly between 0 s and 1 h".
	Description string
	Rayleigh    *Rayleigh
	// Curve never falls in time or share, starts at share 0 and ends at share 1.
	Curve []CurvePoint
}

// Rayleigh is a fixed delay plus a Rayleigh-distributed one.
type Rayleigh struct{ MinS, SigmaS float64 }

// CurvePoint says what share of households has left by a time.
type CurvePoint struct{ TimeS, Share float64 }

// Shadow is the share of households near the ordered zones that leave unasked.
type Shadow struct{ Share, WithinM float64 }

// WalkSpeed is a normal distribution, in metres a second.
type WalkSpeed struct {
	MeanMps, SDMps float64
	// ElderlyMps replaces the mean for the elderly. A single number in the file sets both, with no spread.
	ElderlyMps float64
}

// Exit is a place beyond which people are safe.
type Exit struct {
	Name  string
	At    geo.Point
	Place fault.Place
}

// Unlimited is the Capacity of a shelter that gives none.
const Unlimited = -1

// Shelter is a safe place that can fill.
type Shelter struct {
	Name          string
	At            geo.Point
	Capacity      int
	ByCar, OnFoot bool
	// EntryPerMin is 0 for no limit.
	HeightM, EntryPerMin float64
	Place                fault.Place
}

// CapacityRule says how a lane's capacity is found.
type CapacityRule uint8

// The capacity rules.
const (
	BySpeed CapacityRule = iota
	ByClass
	FixedCapacity
)

// Traffic holds the figures of the road model.
type Traffic struct {
	CapacityRule CapacityRule
	// LaneVehH is set for FixedCapacity.
	LaneVehH float64
	// JamDensity is in vehicles per kilometre of lane.
	JamDensity   float64
	CapacityDrop float64
	Reroute      float64
	// WeatherCapacity and WeatherSpeed multiply every road's figures.
	WeatherCapacity, WeatherSpeed float64
	Background                    []Background
	Junctions                     []Junction
}
