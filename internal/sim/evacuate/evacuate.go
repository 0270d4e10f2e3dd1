// Package evacuate turns the people in endangered buildings, and those forced out of doors, from their errands to
// leaving.
package evacuate

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/town"
)

// Interval is how often the system runs. Each time it sees one update group.
const Interval = cadence.FramesPerBeat

// System holds the queries of a run.
type System struct {
	indoors, outdoors, boarding *ecs.Query
	rota                        cadence.Rota
}

// New returns the system for a run.
func New(c state.Components) (*System, error) {
	rota, err := cadence.Every(Interval, cadence.CitizenUpdateGroupCount)
	return &System{
		indoors:  ecs.NewQuery(c.Citizen, c.CurrentBuilding).Without(c.HealthProblem),
		outdoors: ecs.NewQuery(c.Citizen, c.Walking).Without(c.HealthProblem),
		boarding: ecs.NewQuery(c.Vehicle, c.Boarding, c.ServiceDispatch),
		rota:     rota,
	}, err
}

// Needed reports whether the cell may have someone in danger still to handle.
func Needed(c *state.Cell) bool { return c.UnseenGroups != 0 }

// Run sees the group whose turn it is.
func (s *System) Run(c *state.Cell, frame cadence.Frame) {
	group := s.rota.Group(frame)
	if c.UnseenGroups&(1<<group) == 0 {
		return
	}
	c.UnseenGroups &^= 1 << group
	for table := range s.indoors.InGroup(c.Store, uint8(group)) {
		var (
			building ecs.Entity
			danger   *city.InDanger
		)
		for row, in := range c.CurrentBuilding.Column(table) {
			if in.Building != building {
				building, danger = in.Building, c.InDanger.Get(c.Store, in.Building)
			}
			if danger != nil && danger.Flags&city.Evacuate != 0 {
				s.see(c, table, row, danger.Flags&city.UseTransport != 0)
			}
		}
	}
	for table := range s.outdoors.InGroup(c.Store, uint8(group)) {
		for row := range table.Len() {
			s.see(c, table, row, false)
		}
	}
}

func (s *System) see(c *state.Cell, table *ecs.Table, row int, useTransport bool) {
	h := c.Household.Get(c.Store, c.Member.Column(table)[row].Household)
	if h == nil || h.Role != state.Evacuee {
		return
	}
	trips := &c.TripNeeded.Column(table)[row]
	trips.Clear()
	if h.Stage == state.Calling || useTransport && c.Town.Offers[town.Evacuation] && !h.Has(state.Unserved) {
		vehicle := s.boardingFor(c, h.Site)
		if c.FlagWaiting(h.Site, vehicle == ecs.None); vehicle != ecs.None {
			trips.Append(city.Trip{Purpose: city.Safety, Vehicle: vehicle})
		}
	} else {
		trips.Append(city.Trip{Purpose: city.Safety})
	}
	dropErrands(c, table, row)
	if h.Stage == state.Ordered {
		c.Prepare(h)
	}
}

// boardingFor returns a bus that is boarding for a site's own request, or ecs.None.
func (s *System) boardingFor(c *state.Cell, site ecs.Entity) ecs.Entity {
	for table := range s.boarding.Tables(c.Store) {
		for row, dispatch := range c.ServiceDispatch.Column(table) {
			if dispatch.Place == site && dispatch.Evacuation {
				return table.Entity(row)
			}
		}
	}
	return ecs.None
}

func dropErrands(c *state.Cell, table *ecs.Table, row int) {
	if c.ResourceBuyer.In(table) {
		c.ResourceBuyer.RemoveLater(c.EndOfFrame, table.Entity(row))
	}
	if c.TravelPurpose.In(table) {
		c.TravelPurpose.RemoveLater(c.EndOfFrame, table.Entity(row))
	}
	if c.AttendingMeeting.In(table) {
		c.AttendingMeeting.RemoveLater(c.EndOfFrame, table.Entity(row))
	}
}
