package state

import "github.com/clearway-sim/clearway/internal/wire"

// Code saves or loads the party.
func (p *Party) Code(c *wire.Coder) {
	wire.Numbers(c, &p.First)
	wire.Numbers(c, &p.Departed)
	wire.Numbers(c, &p.Zone)
	wire.Numbers(c, &p.People)
	wire.Numbers(c, &p.Pets, (*uint8)(&p.Role), (*uint8)(&p.Marks))
}

// Code saves or loads the traveller.
func (t *Traveller) Code(c *wire.Coder) {
	for r := &t.Riders; r != nil; r = r.With {
		r.Code(c)
		wire.Optional(c, &r.With, func(*Riders, *wire.Coder) {})
	}
	wire.Numbers(c, &t.LeftZone)
	wire.Numbers(c, &t.From)
	wire.Numbers(c, &t.Route.Goal)
	wire.Numbers(c, &t.Route.Group)
	wire.Optional(c, &t.Journey, (*Journey).code)
}

func (j *Journey) code(c *wire.Coder) {
	j.Code(c)
	wire.Numbers(c, &j.Leg)
	wire.Numbers(c, &j.Pass)
	wire.Numbers(c, &j.Errand.Place)
	wire.Numbers(c, &j.Errand.Leaves, &j.Errand.Returns)
	wire.Numbers(c, &j.Errand.Purpose)
	c.Flags(&j.Errand.Drives)
	wire.Optional(c, &j.Vehicle, (*Vehicle).code)
}

func (v *Vehicle) code(c *wire.Coder) {
	wire.Numbers(c, &v.ID)
	wire.Numbers(c, &v.Task)
	v.Request.Code(c)
	wire.Numbers(c, &v.Goal)
	wire.Numbers(c, &v.Booked, &v.Trips, &v.Loads, &v.Boarded, &v.Cleared)
	wire.Numbers(c, &v.DrivenCm, &v.Waited)
	wire.Numbers(c, &v.Wrecked)
}

// Code saves or loads the id.
func (id *RequestID) Code(c *wire.Coder) {
	wire.Numbers(c, &id.Site)
	wire.Numbers(c, &id.Cell)
	wire.Numbers(c, &id.Street)
	wire.Numbers(c, &id.Service)
}

// Code saves or loads the fields that count for the message's kind.
func (m *Message) Code(c *wire.Coder) {
	if wire.Numbers(c, &m.Kind); m.Kind >= NeedChanges {
		wire.Optional(c, &m.Call, (*Call).code)
		return
	}
	wire.Numbers(c, &m.State)
	wire.Numbers(c, &m.At)
	switch wire.Numbers(c, &m.Number); m.Kind {
	case PlaceFreed:
	case ProbePasses:
		wire.Numbers(c, &m.Probe.Origin, &m.Probe.Mark)
		wire.Numbers(c, &m.Probe.Hops)
		c.Flags(&m.Probe.Confirmed)
	default:
		m.Traveller.Code(c)
	}
}

func (call *Call) code(c *wire.Coder) {
	call.Request.Code(c)
	wire.Numbers(c, &call.Vehicle)
	wire.Numbers(c, &call.Cell)
	call.Where.Code(c)
	wire.Numbers(c, &call.People)
	wire.Numbers(c, &call.Harm)
	wire.Numbers(c, &call.Shelter)
	wire.Numbers(c, &call.Readiness)
	c.Flags(&call.Failed)
	call.Path.Code(c)
}

// CodeCounts saves or loads a number for each status.
func CodeCounts(counts *[Statuses]int32, c *wire.Coder) {
	for status := range counts {
		wire.Numbers(c, &counts[status])
	}
}

// code leaves out News, which is gathered before a beat ends.
func (l *Ledger) code(c *wire.Coder) {
	wire.Numbers(c, &l.Cars, &l.OtherCars, &l.Abandoned, &l.Gridlocks, &l.Underway,
		&l.EmergedPeople, &l.EmergedPets, &l.BuildingsDestroyed, &l.VehiclesWrecked)
	wire.List(c, &l.Minutes, CodeCounts)
	wire.List(c, &l.Zones, CodeCounts)
	l.Arrivals.code(c)
	wire.List(c, &l.Shelters, func(s **Shelter, c *wire.Coder) { wire.Optional(c, s, (*Shelter).code) })
	wire.List(c, &l.Waits, (*Wait).code)
	wire.List(c, &l.Catches, func(catch *Catch, c *wire.Coder) {
		catch.code(c)
		wire.Numbers(c, &catch.People, &catch.Dead)
	})
	wire.List(c, &l.Dead, func(dead *Fallen, c *wire.Coder) {
		dead.Code(c)
		dead.code(c)
	})
	wire.List(c, &l.Wrecks, func(v **Vehicle, c *wire.Coder) { wire.Optional(c, v, (*Vehicle).code) })
	wire.Map(c, &l.Leavers, func(left *Leavers, c *wire.Coder) {
		wire.Numbers(c, &left.People)
		wire.Numbers(c, &left.Last)
	})
}

func (l *Location) code(c *wire.Coder) {
	wire.Numbers(c, &l.Building)
	l.Where.Code(c)
}

func (s *Shelter) code(c *wire.Coder) {
	wire.Numbers(c, &s.ID)
	wire.Numbers(c, &s.Site)
	wire.Numbers(c, &s.Taken)
	wire.Numbers(c, &s.DoorFree)
	c.Flags(&s.Full)
	s.Guests.code(c)
}

func (w *Wait) code(c *wire.Coder) {
	w.Location.code(c)
	wire.Numbers(c, &w.Time)
	wire.Numbers(c, &w.People)
	wire.Numbers(c, &w.Vehicle)
	wire.Numbers(c, &w.Service)
	wire.Numbers(c, &w.Marks)
}
