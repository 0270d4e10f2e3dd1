package populace

import (
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/town"
)

// Census reports the citizens who are in the cell's buildings.
func Census(c *state.Cell, see state.Census) {
	for table := range ecs.NewQuery(c.Citizen, c.CurrentBuilding).Tables(c.Store) {
		helpless := c.HealthProblem.In(table)
		for row, member := range c.Member.Column(table) {
			h := c.Household.Get(c.Store, member.Household)
			party := state.Party{First: town.PersonID(table.ID(row)), People: 1, Zone: c.HomeOf(h).Zone}
			if h.Stage == state.Unordered || helpless && h.Response == state.Follows {
				see.AtHome(party, state.Stayed, state.NoReason)
				continue
			}
			reason := state.NotYetLeft
			if helpless {
				reason = state.NeedsHelp
			} else if h.Stage == state.Held {
				reason = h.Reason
			}
			party.Shadow = h.Response == state.Follows
			see.AtHome(party, reason.Status(), reason)
		}
	}
}
