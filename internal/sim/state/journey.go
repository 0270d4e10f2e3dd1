package state

import (
	"slices"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/hazard"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Journey is a trip to one place: an errand, background traffic, or a fleet vehicle's next stop.
type Journey struct {
	routing.Path
	// Leg indexes the link that the traveller is on.
	Leg  int32
	Pass routing.Pass
	// checked is the last edition of the atlas in which the rest of the path was found open.
	checked int32

	// Vehicle is nil unless it is one of the fleet.
	Vehicle *Vehicle
	// Errand has no Place for background traffic.
	Errand Errand
}

// Errand is a citizen's next trip of the day.
type Errand struct {
	Place town.BuildingID
	// Leaves is before 0 for a trip that is under way at the start. Returns is tick.Never for the trip home.
	Leaves, Returns tick.Tick
	Purpose         city.Purpose
	Drives          bool
}

// Next says what the traveller does at the end of their link: turn, stop because they are there, or look for
// another way. A last link that they drive only part of is not queued for: they pull over.
func (j *Journey) Next(atlas *routing.Atlas) routing.Step {
	next := int(j.Leg) + 1
	if j.checked != atlas.Edition {
		if !j.IsOpen(atlas.Outlook, j.Pass, next) {
			return routing.NoWay
		}
		j.checked = atlas.Edition
	}
	if next == len(j.States) || next == len(j.States)-1 && j.SpareCm > 0 {
		return routing.PullOver
	}
	return routing.Step(j.States[next])
}

// Begin starts a traveller on their journey's path.
func (c *Cell) Begin(who Traveller, path routing.Path, at tick.Tick) {
	j := who.Journey
	j.Path, j.Leg, j.checked = path, 0, 0
	switch {
	case len(path.States) == 0:
		c.finish(who, roads.NoLink, 0, at)
	case len(path.States) == 1 && path.SpareCm > 0:
		c.finish(who, c.Net.LinkOf(path.States[0]), path.FirstCm-path.SpareCm, at)
	default:
		start := roads.Start{Link: c.Net.LinkOf(path.States[0]), LeftCm: path.FirstCm}
		j.drive(start.LeftCm - c.Net.Streets[start.Link.Street()].LengthCm)
		c.SetOff(who, start, j.Pass.Mode(), at)
	}
}

// Pass notes that a traveller has come to the end of a link of their journey.
func (c *Cell) Pass(j *Journey, link roads.LinkID) {
	j.Leg++
	j.drive(c.Net.Streets[link.Street()].LengthCm)
}

func (j *Journey) drive(cm int32) {
	if j.Vehicle != nil {
		j.Vehicle.DrivenCm += int64(cm)
	}
}

// PullOver ends a journey whose traveller has passed its last whole link.
func (c *Cell) PullOver(who Traveller, at tick.Tick) {
	j := who.Journey
	if int(j.Leg) == len(j.States) {
		c.finish(who, roads.NoLink, 0, at)
		return
	}
	last := c.Net.LinkOf(j.States[j.Leg])
	c.finish(who, last, c.Net.Streets[last.Street()].LengthCm-j.SpareCm, at)
}

func (c *Cell) finish(who Traveller, link roads.LinkID, cm int32, at tick.Tick) {
	j := who.Journey
	switch j.drive(cm); {
	case cm == 0:
	case j.Pass == routing.OnFoot:
		at += WalkingTime(cm, c.PaceMmS(&who.Riders))
	default:
		q := &c.Atlas.Queues[link]
		at += tick.Tick(int64(q.Travel-q.SignalWait) * int64(cm) / int64(c.Net.Streets[link.Street()].LengthCm))
	}
	cell := c.Net.CellOf(j.To)
	if j.Vehicle != nil && j.Vehicle.Task == Fetching {
		cell = j.Vehicle.Request.Cell
	} else if j.Errand.Place != town.NoBuilding {
		cell = c.Town.Buildings[j.Errand.Place].Cell
	}
	c.Send(cell, Message{Kind: JourneyEnds, Traveller: who, At: at})
}

// SetOff hands a traveller to the cell that looks after the start of their way.
func (c *Cell) SetOff(who Traveller, start roads.Start, mode roads.Mode, at tick.Tick) {
	who.From = start.Link
	m := Message{Kind: CarJoins, Traveller: who, State: roads.State(start.Link), At: at, Number: start.LeftCm}
	cell := c.Net.EntryCell(start.Link)
	if mode == roads.Foot {
		m.Kind, cell = WalkerSetsOff, c.Net.ExitCell(start.Link)
	}
	c.Send(cell, m)
}

// HearsOrder turns someone on an errand towards safety, if they are in a street under an order or a warning that
// they obey. It reports whether it did.
func (c *Cell) HearsOrder(who *Traveller, street roads.StreetID, at tick.Tick) bool {
	if who.Journey.Vehicle != nil || who.People == 0 {
		return false
	}
	zone, household := c.Town.StreetZones[street], c.HouseholdOf(who.First)
	if !c.IsStreetInDanger(street, at) || !c.Complies(household, zone) {
		return false
	}
	if who.Journey.Pass == routing.ByCar {
		c.Ledger.Cars++
	}
	who.Journey, who.Route, who.LeftZone, who.Departed = nil, c.RouteOf(household), at, at
	who.From = street.Forward()
	c.Promote(&who.Traits, Evacuee, zone, int(who.People), Moving, at)
	return true
}

// IsStreetInDanger reports whether an order to evacuate or a hazard's warning covers a street.
func (r *Run) IsStreetInDanger(street roads.StreetID, at tick.Tick) bool {
	if r.IsEvacuating(r.Town.StreetZones[street], at) {
		return true
	}
	covers := func(warning hazard.Span) bool { return warning.At <= at && at < warning.Until }
	return r.Town.StreetWarnings != nil && slices.ContainsFunc(r.Town.StreetWarnings[street], covers)
}

// IsEvacuating reports whether a zone, which may be town.NoZone, has been ordered out by a time.
func (r *Run) IsEvacuating(zone town.ZoneID, at tick.Tick) bool {
	return zone != town.NoZone && r.Orders[zone] <= at && !r.Town.Zones[zone].StayIndoors
}

// StopAt has a traveller look for a new way from a doorstep.
func (c *Cell) StopAt(who Traveller, where roads.Doorstep, mode roads.Mode, at tick.Tick) {
	leftCm := c.Net.Streets[where.Street].LengthCm - where.AlongCm
	m := Message{Kind: DriverStops, Traveller: who, State: roads.State(where.Street.Forward()), At: at, Number: leftCm}
	if mode == roads.Foot {
		m.Kind = WalkerStops
	}
	c.Send(c.ID, m)
}
