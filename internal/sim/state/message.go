package state

import (
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Kind says what a message is, and so which of its fields count.
type Kind uint8

// The kinds.
const (
	// CarJoins puts Traveller in the driveway of link State from time At, with Number centimetres of it to drive.
	CarJoins Kind = iota
	// CarCrosses puts Traveller on a border in State, to reach its end at time At.
	CarCrosses
	// PlaceFreed gives the entry of link State a place at time At. Number is the link that held its car up, if any.
	PlaceFreed
	// ProbePasses asks the exit of link State to pass Probe on.
	ProbePasses
	// WalkerSetsOff puts Traveller on link State at time At, with Number centimetres of it to walk.
	WalkerSetsOff
	// WalkerCrosses puts Traveller on link State, to reach its end at time At, at Number millimetres a second.
	WalkerCrosses
	// DriverStops and WalkerStops say that Traveller needs a new way from Number centimetres before the end of link
	// State, at time At. The driver still has the car.
	DriverStops
	WalkerStops
)

// Message is what one system tells another, in the same cell or across a border.
type Message struct {
	Traveller Traveller
	State     roads.State
	At        tick.Tick
	Number    int32
	Probe     Probe
	Kind      Kind
}

// Probe follows a chain of blocked cars, to see whether it comes back to where it began.
type Probe struct {
	Origin roads.LinkID
	// Mark is the link passed at the last hop that was a power of two. Meeting it means a ring without Origin.
	Mark roads.LinkID
	Hops int32
	// Confirmed marks the second lap, once the first has found a gridlock.
	Confirmed bool
}

// Encode writes the message for the state hash.
func (m *Message) Encode(e *Encoder) {
	e.Put(int32(m.Kind), int32(m.State), int32(m.At), m.Number,
		int32(m.Probe.Origin), int32(m.Probe.Mark), m.Probe.Hops, Flag(m.Probe.Confirmed))
	m.Traveller.Encode(e)
}
