package state

import (
	"iter"

	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Party is members of one household who travel together. They have consecutive ids.
type Party struct {
	First town.PersonID
	// Departed is when they set off, or tick.Never.
	Departed tick.Tick
	People   uint16
	// Zone is the one whose order they follow.
	Zone town.ZoneID
	Pets uint8
	// Shadow marks those who leave unasked, and so are no evacuees.
	Shadow bool
}

// Riders is one or more parties.
type Riders struct {
	Party
	With *Riders
}

// All visits each party.
func (r *Riders) All() iter.Seq[*Party] {
	return func(yield func(*Party) bool) {
		for ; r != nil && yield(&r.Party); r = r.With {
		}
	}
}

// Count returns the number of people.
func (r *Riders) Count() int {
	people := 0
	for ; r != nil; r = r.With {
		people += int(r.People)
	}
	return people
}

// Traveller is those who move as one: a car's riders, or a group on foot.
type Traveller struct {
	Riders
	// LeftZone is when they last left a street of the first party's zone, or else when they set off.
	LeftZone tick.Tick
	Route    routing.Route
}

// Status is where an evacuee stands.
type Status uint8

// Every evacuee has exactly one of the statuses after Stayed.
const (
	// Stayed is the status of those who were not told to leave, or did not obey.
	Stayed Status = iota
	Waiting
	Moving
	Safe
	Trapped
	// Statuses is their number.
	Statuses
)

// Reason says why someone is not safe.
type Reason uint8

// The reasons.
const (
	NoReason Reason = iota
	NotYetLeft
	OnTheWay
	AwaitingReopening
	NoRoad
	CutOff
	LockedIn
	NoFootway
	RoadsClosed
	SheltersFull
	NeedsHelp
	// Reasons is their number.
	Reasons
)

// ReasonOf returns the reason that a building's isolation gives its people.
func ReasonOf(isolation town.Isolation) Reason {
	return [...]Reason{town.NoRoad: NoRoad, town.CutOff: CutOff, town.LockedIn: LockedIn}[isolation]
}

// Status returns the status of those whom the reason keeps from safety.
func (r Reason) Status() Status {
	switch r {
	case NotYetLeft, AwaitingReopening:
		return Waiting
	case OnTheWay:
		return Moving
	}
	return Trapped
}

// Means is how someone travels.
type Means uint8

// The means.
const (
	NoMeans Means = iota
	OwnCar
	Lift
	OnFoot
)
