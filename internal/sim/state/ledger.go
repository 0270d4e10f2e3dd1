package state

import (
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Ledger is a cell's record of what has happened in it. The results merge all cells' ledgers, in order.
type Ledger struct {
	// Minutes holds, for each minute, the change in the number of evacuees of each status by its end.
	Minutes [][Statuses]int32
	// Arrivals holds everyone who has reached safety here.
	Arrivals []Arrival
	// Shelters holds those of the cell's shelters that anyone has come to.
	Shelters []Occupancy
	// Closing lists the shelters that closed during the last beat, until the routes have been told.
	Closing []town.DestinationID

	Cars, Abandoned, Gridlocks int32
}

// Arrival is a party that has reached safety.
type Arrival struct {
	Party
	At, LeftZone tick.Tick
	Destination  town.DestinationID
	Means        Means
}

// Occupancy is the only count of who is in a shelter.
type Occupancy struct {
	Shelter town.DestinationID
	People  int32
	Closed  bool
}

// MinuteOf returns the first whole minute at or after a time.
func MinuteOf(at tick.Tick) int { return (WholeSeconds(at) + 59) / 60 }

// WholeSeconds rounds a time up, but not one that only rounding to ticks has carried past a second.
func WholeSeconds(at tick.Tick) int { return int(math.Ceil((at - 1).Seconds())) }

// Count records that some evacuees changed status.
func (l *Ledger) Count(people int, from, to Status, at tick.Tick) {
	if from == to || people == 0 {
		return
	}
	minute := MinuteOf(at)
	if missing := minute + 1 - len(l.Minutes); missing > 0 {
		l.Minutes = append(l.Minutes, make([][Statuses]int32, missing)...)
	}
	l.Minutes[minute][from] -= int32(people)
	l.Minutes[minute][to] += int32(people)
}

// CountRiders is Count for those of the riders who are evacuees.
func (l *Ledger) CountRiders(r *Riders, from, to Status, at tick.Tick) {
	for ; r != nil; r = r.With {
		if !r.Shadow {
			l.Count(int(r.People), from, to, at)
		}
	}
}

// Arrive takes a traveller into a destination of this cell. It reports false if a shelter turns them away.
func (c *Cell) Arrive(t *Traveller, d town.DestinationID, means Means, at tick.Tick) bool {
	l := &c.Ledger
	if place := &c.Town.Destinations[d]; place.HasLimit() && !l.admit(d, t.Count(), place.Capacity) {
		return false
	}
	l.CountRiders(&t.Riders, Moving, Safe, at)
	for r := &t.Riders; r != nil; r = r.With {
		l.Arrivals = append(l.Arrivals, Arrival{r.Party, at, t.LeftZone, d, means})
		means = means.OfGuests()
	}
	return true
}

// OfGuests returns the means of the parties after a traveller's first.
func (m Means) OfGuests() Means {
	if m == OwnCar {
		return Lift
	}
	return m
}

// admit closes a shelter once it fills or first refuses anyone.
func (l *Ledger) admit(d town.DestinationID, people, capacity int) bool {
	i := slices.IndexFunc(l.Shelters, func(o Occupancy) bool { return o.Shelter == d })
	if i < 0 {
		i, l.Shelters = len(l.Shelters), append(l.Shelters, Occupancy{Shelter: d})
	}
	shelter := &l.Shelters[i]
	if shelter.Closed {
		return false
	}
	fits := int(shelter.People)+people <= capacity
	if fits {
		shelter.People += int32(people)
	}
	if !fits || int(shelter.People) == capacity {
		shelter.Closed, l.Closing = true, append(l.Closing, d)
	}
	return fits
}

func (l *Ledger) encode(e *Encoder) {
	e.Put(l.Cars, l.Abandoned, l.Gridlocks, int32(len(l.Minutes)), int32(len(l.Arrivals)), int32(len(l.Shelters)))
	for i := range l.Minutes {
		e.Put(l.Minutes[i][:]...)
	}
	for i := range l.Arrivals {
		a := &l.Arrivals[i]
		a.Encode(e)
		e.Put(int32(a.At), int32(a.LeftZone), int32(a.Destination), int32(a.Means))
	}
	for _, o := range l.Shelters {
		e.Put(int32(o.Shelter), o.People, Flag(o.Closed))
	}
}
