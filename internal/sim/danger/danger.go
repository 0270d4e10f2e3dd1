// Package danger brings orders to buildings.
package danger

import (
	"math"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
)

// Next returns the time of the cell's next order.
func Next(c *state.Cell) tick.Tick {
	if len(c.Orders) == 0 {
		return tick.Never
	}
	return c.Orders[0].At
}

// Run gives the orders that fall within the beat.
func Run(c *state.Cell) {
	for ; Next(c) < c.End; c.Orders = c.Orders[1:] {
		switch order := c.Orders[0]; {
		case order.Nearby:
			alert(c, order, state.Follows)
		case c.Town.Zones[order.Zone].StayIndoors:
			c.InDanger.AddLater(c.Modifications, order.Building, city.InDanger{Flags: city.StayIndoors})
		default:
			c.InDanger.AddLater(c.Modifications, order.Building, city.InDanger{Flags: city.Evacuate})
			c.UnseenGroups = math.MaxUint16
			alert(c, order, state.Obeys)
		}
	}
	if len(c.Orders) == 0 {
		c.Orders = nil
	}
}

// alert starts the clock for the building's households that respond in one way. Those who obey are evacuees from
// the time of the order, however long the evacuate system takes to come round to them.
func alert(c *state.Cell, order state.Order, response state.Response) {
	for e := c.Home.Get(c.Store, order.Building).FirstHousehold; e != ecs.None; {
		h := c.Household.Get(c.Store, e)
		e = h.NextInBuilding
		if h.Response != response {
			continue
		}
		h.Stage, h.Leaves = state.Ordered, order.At+h.Leaves
		if response == state.Obeys {
			c.Ledger.Count(int(h.Able), state.Stayed, state.Waiting, order.At)
			c.Ledger.Count(int(h.People-h.Able), state.Stayed, state.Trapped, order.At)
		} else if h.Able > 0 {
			// Their building is in no danger, so the evacuate system will not see them.
			c.Prepare(h)
		}
	}
}
