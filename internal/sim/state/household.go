package state

import (
	"iter"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// HouseholdAt returns a household by its index.
func (c *Cell) HouseholdAt(index int32) *Household {
	return c.Household.Get(c.Store, c.Households[index])
}

// Group keeps a household, and one that it gives a lift, in one update group, so that they are seen together.
func (h *Household) Group() uint8 {
	if h.IsGuest {
		return uint8(h.Partner % cadence.CitizenUpdateGroupCount)
	}
	return uint8(h.Index % cadence.CitizenUpdateGroupCount)
}

// Service returns the one that would fetch the household.
func (h *Household) Service() town.Service {
	if h.Has(Helpless) {
		return town.Healthcare
	}
	return town.Evacuation
}

// Members visits a household's citizens and pets. The visitor may remove the one that it is given.
func (c *Cell) Members(h *Household) iter.Seq2[ecs.Entity, town.PersonID] {
	next := h.FirstMember
	return func(yield func(ecs.Entity, town.PersonID) bool) {
		for next != ecs.None {
			e, member := next, c.Member.Get(c.Store, next)
			if next = member.Next; !yield(e, member.Person) {
				return
			}
		}
	}
}

// Explain gives a household a new reason for not being safe, and counts any change of status.
func (c *Cell) Explain(h *Household, reason Reason, at tick.Tick) {
	c.Count(&h.Traits, int(h.People), h.Reason.Status(), reason.Status(), at)
	h.Reason = reason
}

// Alert gives a household cause to leave at a time, unless it is to leave sooner. Those who obey are evacuees from
// the time of the order, however long the evacuate system takes to come round to them.
func (c *Cell) Alert(h *Household, role Role, at, leaves tick.Tick) {
	if h.Has(Helpless) {
		if role != Evacuee {
			return
		}
		leaves = at
	}
	// They count from the beat's start, since another cause in this beat may have them leave before at.
	at = c.Now
	c.Promote(&h.Traits, role, c.zoneOf(h), int(h.People), h.Reason.Status(), at)
	switch {
	case h.Stage == Unordered:
		h.Stage, h.Leaves = Ordered, leaves
		c.Explain(h, NotYetLeft, at)
	case h.Stage > Preparing || leaves >= h.Leaves:
		return
	default:
		h.Leaves = leaves
	}
	if h.Stage == Preparing || h.Has(Helpless) {
		c.Prepare(h)
	}
}

func (c *Cell) zoneOf(h *Household) town.ZoneID {
	if h.Place != town.NoBuilding {
		return c.Town.Buildings[h.Place].Zone
	}
	return c.ZoneAt(h.Site)
}

// Lookahead is how long before a trip starts it is planned. One beat takes the party to the cell where it joins the
// road, and one more lets a car near the end of a border be passed on in time.
const Lookahead = 2 * tick.PerBeat

// Prepare sets a household to leave at its time, or at once if that has passed.
func (c *Cell) Prepare(h *Household) {
	h.Stage, h.Leaves = Preparing, max(h.Leaves, c.Now)
	c.Departures.Push(timers.New(max(h.Leaves-Lookahead, c.Now), uint32(h.Index)))
}

// ForceOut has a household leave at its next check, whatever it was doing.
func (c *Cell) ForceOut(h *Household) {
	if h.Stage == Leaving || h.Stage == Calling && h.Has(Helpless) {
		return
	}
	if h.Stage == Calling {
		c.GiveUpCalling(h)
	}
	c.Promote(&h.Traits, Evacuee, c.zoneOf(h), int(h.People), h.Reason.Status(), c.Now)
	c.Explain(h, NotYetLeft, c.Now)
	if h.Stage, h.Leaves = Ordered, c.Now; h.Has(Helpless) {
		c.Prepare(h)
	} else {
		c.UnseenGroups |= 1 << h.Group()
	}
}

// NoVehicleID stands for none.
const NoVehicleID town.VehicleID = -1

// Call has a household wait for its service.
func (c *Cell) Call(h *Household, at tick.Tick) {
	c.Explain(h, AwaitingVehicle, at)
	h.Stage, h.Leaves = Calling, at
	c.changeNeed(h, int(h.People))
}

// StopCalling ends the wait of some of a household's people. vehicle is the one that took them, if any.
func (c *Cell) StopCalling(h *Household, people int, vehicle town.VehicleID, at tick.Tick) {
	wait := Wait{c.Locate(h.Site), max(0, at-h.Leaves), int32(people), vehicle, h.Service(), h.Marks}
	c.Ledger.Waits = append(c.Ledger.Waits, wait)
	c.changeNeed(h, -people)
}

// GiveUpCalling ends the wait of a whole household that no vehicle has taken.
func (c *Cell) GiveUpCalling(h *Household) {
	c.StopCalling(h, int(h.People), NoVehicleID, c.Now)
	h.Marks |= HasWaited
}

func (c *Cell) changeNeed(h *Household, people int) {
	c.Site.Get(c.Store, h.Site).Waiting[h.Service()] += int32(people)
	id := RequestID{Site: h.Site, Cell: c.ID, Service: h.Service()}
	if last := len(c.ChangedNeeds) - 1; last < 0 || c.ChangedNeeds[last] != id {
		c.ChangedNeeds = append(c.ChangedNeeds, id)
	}
}
