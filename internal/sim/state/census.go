package state

import (
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Sighting is a party as a census finds it. Those who leave unasked have a status too, though they are no evacuees.
type Sighting struct {
	Party
	Status Status
	Reason Reason
	Means  Means
	// Where is roads.NoDoorstep for those who are at home or safe.
	Where roads.Doorstep
	// LeftZone and SafeAt are tick.Never for those who have not got so far.
	LeftZone, SafeAt tick.Tick
	Destination      town.DestinationID
}

// Census is given every party that a cell or message holds.
type Census func(Sighting)

// AtHome reports people who have not set off.
func (see Census) AtHome(party Party, status Status, reason Reason) {
	party.Departed = tick.Never
	see(Sighting{party, status, reason, NoMeans, roads.NoDoorstep, tick.Never, tick.Never, town.NoDestination})
}

// Outdoors reports a traveller who has set off but is not safe.
func (see Census) Outdoors(t *town.Town, who *Traveller, means Means, where roads.Doorstep, reason Reason) {
	left := who.LeftZone
	if t.StreetZones[where.Street] == who.Zone {
		left = tick.Never
	}
	for party := range who.All() {
		see(Sighting{*party, reason.Status(), reason, means, where, left, tick.Never, town.NoDestination})
		means = means.OfGuests()
	}
}

// Arrived reports those whom a ledger holds as safe.
func (see Census) Arrived(l *Ledger) {
	for _, a := range l.Arrivals {
		see(Sighting{a.Party, Safe, NoReason, a.Means, roads.NoDoorstep, a.LeftZone, a.At, a.Destination})
	}
}

// InMessage reports whoever a message carries.
func (see Census) InMessage(t *town.Town, m *Message) {
	means := OnFoot
	switch m.Kind {
	case PlaceFreed, ProbePasses:
		return
	case CarJoins, CarCrosses, DriverStops:
		means = OwnCar
	}
	see.Outdoors(t, &m.Traveller, means, t.Net.EndOf(t.Net.LinkOf(m.State)), OnTheWay)
}
