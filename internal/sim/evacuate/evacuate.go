// Package evacuate turns the people in endangered buildings from their errands to leaving.
package evacuate

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/state"
)

// Interval is how often the system runs. Each time it sees one update group.
const Interval = cadence.FramesPerBeat

// System holds the queries of a run.
type System struct {
	citizens *ecs.Query
	rota     cadence.Rota
}

// New returns the system for a run.
func New(c state.Components) (*System, error) {
	rota, err := cadence.Every(Interval, cadence.CitizenUpdateGroupCount)
	return &System{ecs.NewQuery(c.Citizen, c.CurrentBuilding).Without(c.HealthProblem), rota}, err
}

// Needed reports whether the cell may have someone in danger still to handle.
func Needed(c *state.Cell) bool { return c.UnseenGroups != 0 }

// Run sees the group whose turn it is.
func (s *System) Run(c *state.Cell, frame cadence.Frame) {
	group := s.rota.Group(frame)
	c.UnseenGroups &^= 1 << group
	for table := range s.citizens.InGroup(c.Store, uint8(group)) {
		members, trips := c.Member.Column(table), c.TripNeeded.Column(table)
		for row, in := range c.CurrentBuilding.Column(table) {
			if danger := c.InDanger.Get(c.Store, in.Building); danger == nil || danger.Flags&city.Evacuate == 0 {
				continue
			}
			h := c.Household.Get(c.Store, members[row].Household)
			if h.Response != state.Obeys {
				continue
			}
			trips[row].Clear()
			trips[row].Append(city.Trip{Purpose: city.Safety})
			dropErrands(c, table, row)
			if h.Stage == state.Ordered {
				c.Prepare(h)
			}
		}
	}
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
