package city

import (
	"log/slog"
	"time"

	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/engine/mod"
	"github.com/clearway-sim/clearway/engine/pacing"
)

// Mod is a mod in Go.
type Mod = mod.Mod[Loader]

// Loader is what a mod's Init asks for hooks. After Init, all but Log and Components panic. Each hook reports whether
// its site exists: the city's always do. Handlers run in load order, each given the choice of the one before.
//
// A handler that returns an error or panics switches its mod off, and that call changes nothing. Only Clearway
// implements this interface, and it may gain methods.
type Loader interface {
	// Log returns the program's log, with the mod's id on each record.
	Log() *slog.Logger

	// OnLoopWait, OnServerWait and CapTaskWorkers are those of [mod.Loader]. Only a live server has the waits.
	OnLoopWait(handle func(pacing.LoopWait) error) bool
	OnServerWait(handle func(wait time.Duration) (time.Duration, error)) bool
	CapTaskWorkers(most pacing.TaskWorkers) bool

	// OnDepartureDelay has handle choose the time from a household's order to its leaving, from 0 to a week. It may be
	// asked about one household many times, and must always give the same answer.
	OnDepartureDelay(handle func(h Household, delay time.Duration) (time.Duration, error)) bool
	// OnDestination has handle choose where a household heads for, under the same rule. The choice is a wish: if that
	// place is full, lost or out of reach, they take the nearest that is not.
	OnDestination(handle func(h Household, destination string) (string, error)) bool
	// OnMinute has handle called at each minute of simulated time, from 0, while the run lasts.
	OnMinute(handle func(*Minute) error) bool

	// Registry is where the mod registers its components, under names that start with its id and a dot.
	Registry() *ecs.Registry
	// Components returns the handles of the city's own.
	Components() *Components
	// AddSystem, AddService, AddCounter and AddBody fail the mod's Init if what they are given is unsound.
	AddSystem(System)
	AddService(Service) ServiceID
	// AddCounter adds a figure that [Cell.Count] raises, and that the results give under the mod's name.
	AddCounter(name string) CounterID
	// AddBody adds to the table that [SelectBody] chooses from. The body stays if the mod is later switched off.
	AddBody(Body)
}

// Place is where a building is.
type Place struct {
	Lon, Lat float64
	// Zone names the zone that it is in, if any.
	Zone string
	// IsInstitution is set for a school, a hospital, a care home, or the home of a group that uses transport.
	IsInstitution bool
}

// Household is those who live together.
type Household struct {
	// ID is that of its first member in people.csv.
	ID int
	// Place is their home. For a delay it is the building that they are to leave, which by day may be another.
	Place
	IsAtHome bool
	// Group names the scenario's group of people that they belong to, if any.
	Group string
	// People counts them all, also those who are elsewhere. Children are under 18.
	People, Children, Elderly, NeedHelp int
	Pets, Cars                          int
	// Random returns a number from 0 up to, but not, 1. It depends only on the seed, the mod, ID and purpose.
	Random func(purpose string) float64
}

// A destination is the name of an exit or a shelter, or one of these. On foot, both mean whichever is nearest of all.
const (
	NearestExit    = "nearest exit"
	NearestShelter = "nearest shelter"
)

// Minute is the evacuation at a whole minute. It is good only during the handler's call.
type Minute struct {
	// TimeS is the time from the start of the run.
	TimeS int
	// Evacuees is the sum of the others.
	Evacuees, Waiting, Moving, Safe, Trapped, Casualties int
	// Command gives a command that changes the city, as the JSON that the live server takes. It acts within 16 s.
	// One that is refused changes nothing. One that was taken stands, even if the handler then fails.
	Command func(command string) error
	// Memory is what the handler left in it a minute ago, at most 64 KiB. It is saved in checkpoints.
	Memory []byte
	// KeepGoing, if the handler sets it, brings the next minute even if the run would have ended by then.
	KeepGoing bool
}
