package state

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Encoder gathers state, for its hash, as bytes that are the same on every platform.
type Encoder struct{ Bytes []byte }

// Put appends numbers.
func (e *Encoder) Put(numbers ...int32) {
	for _, n := range numbers {
		e.Bytes = binary.LittleEndian.AppendUint32(e.Bytes, uint32(n))
	}
}

// PutWide appends a sum that may not fit 32 bits.
func (e *Encoder) PutWide(n int64) { e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, uint64(n)) }

// PutDoorstep appends a doorstep.
func (e *Encoder) PutDoorstep(d roads.Doorstep) { e.Put(int32(d.Street), d.AlongCm) }

// PutPath appends a path.
func (e *Encoder) PutPath(p *routing.Path) {
	e.Put(int32(len(p.States)), p.FirstCm, p.SpareCm)
	e.PutDoorstep(p.To)
	for _, state := range p.States {
		e.Put(int32(state))
	}
}

// Flag returns 1 for true.
func Flag(set bool) int32 {
	if set {
		return 1
	}
	return 0
}

// Encode writes the party.
func (p *Party) Encode(e *Encoder) {
	e.Put(int32(p.First), int32(p.Departed), int32(p.People)<<16|int32(uint16(p.Zone)),
		int32(p.Pets)<<16|int32(p.Role)<<8|int32(p.Marks))
}

// Encode writes the traveller.
func (t *Traveller) Encode(e *Encoder) {
	e.Put(int32(t.LeftZone), int32(t.From), int32(t.Route.Goal), int32(t.Route.Group), Flag(t.Journey != nil))
	for r := &t.Riders; r != nil; r = r.With {
		r.Encode(e)
		e.Put(Flag(r.With != nil))
	}
	if j := t.Journey; j != nil {
		e.PutPath(&j.Path)
		e.Put(j.Leg, int32(j.Pass), int32(j.Errand.Place), int32(j.Errand.Returns), int32(j.Errand.Purpose))
		if e.Put(Flag(j.Vehicle != nil)); j.Vehicle != nil {
			j.Vehicle.encode(e)
		}
	}
}

func (v *Vehicle) encode(e *Encoder) {
	e.Put(int32(v.ID), int32(v.Task), int32(v.Goal), v.Booked, v.Trips, v.Loads, v.Boarded, v.Cleared, int32(v.Wrecked))
	e.PutWide(v.DrivenCm)
	e.PutWide(v.Waited)
	v.Request.Encode(e)
}

// Encode writes the id.
func (id RequestID) Encode(e *Encoder) {
	e.PutWide(int64(id.Site))
	e.Put(int32(id.Cell), int32(id.Street), int32(id.Service))
}

// Encode writes the message.
func (m *Message) Encode(e *Encoder) {
	e.Put(int32(m.Kind), int32(m.State), int32(m.At), m.Number,
		int32(m.Probe.Origin), int32(m.Probe.Mark), m.Probe.Hops, Flag(m.Probe.Confirmed))
	m.Traveller.Encode(e)
	if c := m.Call; c != nil {
		c.Request.Encode(e)
		e.Put(int32(c.Vehicle), int32(c.Cell), c.People, int32(c.Harm), int32(c.Shelter), int32(c.Readiness), Flag(c.Failed))
		e.PutDoorstep(c.Where)
		e.PutPath(&c.Path)
	}
}

func (l Location) encode(e *Encoder) {
	e.Put(int32(l.Building))
	e.PutDoorstep(l.Where)
}

func encodeArrivals(e *Encoder, arrivals []Arrival) {
	e.Put(int32(len(arrivals)))
	for i := range arrivals {
		a := &arrivals[i]
		a.Encode(e)
		e.Put(int32(a.At), int32(a.LeftZone), int32(a.From), int32(a.Destination)<<8|int32(a.Means))
	}
}

func (l *Ledger) encode(e *Encoder) {
	e.Put(l.Cars, l.OtherCars, l.Abandoned, l.Gridlocks, l.Underway,
		l.EmergedPeople, l.EmergedPets, l.BuildingsDestroyed, l.VehiclesWrecked)
	for _, length := range [...]int{
		len(l.Minutes), len(l.Zones), len(l.Shelters),
		len(l.Waits), len(l.Catches), len(l.Dead), len(l.Wrecks), len(l.Leavers),
	} {
		e.Put(int32(length))
	}
	for _, counts := range slices.Concat(l.Minutes, l.Zones) {
		e.Put(counts[:]...)
	}
	encodeArrivals(e, l.Arrivals)
	for _, s := range l.Shelters {
		e.Put(int32(s.ID), s.Taken, int32(s.DoorFree), Flag(s.Full))
		encodeArrivals(e, s.Guests)
	}
	l.encodeRescue(e)
}

func (l *Ledger) encodeRescue(e *Encoder) {
	for _, w := range l.Waits {
		w.encode(e)
		e.Put(int32(w.Time), w.People, int32(w.Vehicle), int32(w.Service), int32(w.Marks))
	}
	for _, c := range l.Catches {
		c.encode(e)
		e.Put(c.People, c.Dead)
	}
	for i := range l.Dead {
		l.Dead[i].Encode(e)
		l.Dead[i].encode(e)
	}
	for _, v := range l.Wrecks {
		v.encode(e)
	}
	for _, building := range slices.Sorted(maps.Keys(l.Leavers)) {
		e.Put(int32(building), l.Leavers[building].People, int32(l.Leavers[building].Last))
	}
}
