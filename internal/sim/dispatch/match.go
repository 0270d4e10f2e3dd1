package dispatch

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/engine/request"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// longestDetour is how far a vehicle with riders goes for more: 15 min.
const longestDetour = 171 * tick.PerBeat

// visitUnits makes the reversed searches of a group's free vehicles.
func (d *Dispatcher) visitUnits(k *desk, group int32) {
	for i := int(group); i < len(k.units); i += int(k.groups) {
		u := k.units[i]
		if !u.isFree() || !u.reversed.Tick() || d.claim(k, u) {
			continue
		}
		if u.reversed.FailReversed(); u.readiness == state.PartFull {
			u.readiness = state.Busy
			d.tell(u.cell, state.NoJob, state.Call{Vehicle: u.id})
		}
	}
}

func (d *Dispatcher) claim(k *desk, u *unit) bool {
	quest := routing.Quest{Pass: routing.ByFleet, At: u.where}
	if u.readiness == state.PartFull {
		quest.Within = longestDetour
	}
	var calls []*call
	for _, c := range k.calls {
		// A request that has not yet failed may find a quicker vehicle by itself.
		if c.isUnmet() && !c.grace && (c.FailCount > 0 || u.readiness == state.PartFull) {
			for _, place := range c.places {
				quest.Others, calls = append(quest.Others, routing.Candidate{At: place, Rank: c.rank}), append(calls, c)
			}
		}
	}
	if len(calls) == 0 {
		return false
	}
	chosen, path, found := d.Atlas.Find(quest)
	if found {
		calls[chosen].assign(u, path)
		calls[chosen].Skip()
	}
	return found
}

func (c *call) assign(u *unit, path routing.Path) {
	u.job, u.path = c, path
	c.promised, c.claims = c.promised+u.seats, append(c.claims, u)
}

// visitCalls makes the forward searches of a group's requests, the most urgent first.
func (d *Dispatcher) visitCalls(k *desk, group int32) {
	var due []*call
	leastUrgent := int32(-1)
	for _, c := range k.calls {
		switch {
		case c.group != group:
		case c.grace:
			c.grace = false
		case c.Tick():
			if d.sendClaims(c); c.isUnmet() {
				due, leastUrgent = append(due, c), max(leastUrgent, c.rank)
			}
		}
	}
	// The groups take turns only to spread the work. They must not hand the last vehicle to the less urgent.
	for _, c := range k.calls {
		if c.rank < leastUrgent && c.group != group && c.isUnmet() && c.FailCount == 0 && !c.grace {
			due = append(due, c)
		}
	}
	slices.SortStableFunc(due, func(a, b *call) int { return cmp.Compare(a.rank, b.rank) })
	for _, c := range due {
		d.serve(k, c)
	}
}

func (d *Dispatcher) sendClaims(c *call) {
	for _, u := range c.claims {
		d.tell(u.cell, state.JobGiven, state.Call{Vehicle: u.id, Request: c.RequestID, Path: u.path})
		u.readiness, u.path = state.Busy, routing.Path{}
	}
	c.claims = nil
}

// serve sends as many vehicles as a request needs, the quickest first.
func (d *Dispatcher) serve(k *desk, c *call) {
	for c.isUnmet() && d.takeQuickest(k, c) {
	}
	switch d.sendClaims(c); {
	case !c.isUnmet():
		c.Backoff = request.Backoff{}
	case c.promised == 0 && d.isHopeless(k, c):
		if c.need = 0; c.Service == town.Maintenance {
			d.News = append(d.News, routing.News{Kind: routing.DebrisStays, ID: int32(c.Street)})
		} else {
			d.tell(c.Cell, state.NoVehicleComes, state.Call{Request: c.RequestID})
		}
	default:
		c.Fail()
	}
}

func (d *Dispatcher) takeQuickest(k *desk, c *call) bool {
	var (
		quickest *unit
		best     routing.Path
	)
	for _, place := range c.places {
		quest, units := k.fromUnits(place, (*unit).isSpare)
		if len(units) == 0 || !d.leadsToSafety(c) {
			return false
		}
		if chosen, path, found := d.Atlas.Find(quest); found && (quickest == nil || path.Time < best.Time) {
			quickest, best = units[chosen], path
		}
	}
	if quickest != nil {
		c.assign(quickest, best)
	}
	return quickest != nil
}

func (k *desk) fromUnits(to roads.Doorstep, wanted func(*unit) bool) (quest routing.Quest, units []*unit) {
	quest = routing.Quest{Pass: routing.ByFleet, At: to, Inward: true}
	for _, u := range k.units {
		if wanted(u) {
			quest.Others, units = append(quest.Others, routing.Candidate{At: u.where}), append(units, u)
		}
	}
	return quest, units
}

// leadsToSafety reports whether a vehicle could ever take a request's people anywhere.
func (d *Dispatcher) leadsToSafety(c *call) bool {
	if c.Service == town.Maintenance {
		return true
	}
	// The public's table usually answers, which saves a search.
	if _, found := d.Atlas.Drivers[routing.Habitual].Leave(c.places[0], routing.Exits); found {
		return true
	}
	quest, _ := d.Atlas.ToSafety(c.places[0])
	return d.Atlas.WillReopen(c.places[0], roads.Car) || d.Atlas.MayFind(quest)
}

// isHopeless reports whether waiting is of no use, whatever roads reopen and whichever vehicles free up.
func (d *Dispatcher) isHopeless(k *desk, c *call) bool {
	if !d.leadsToSafety(c) {
		return true
	}
	if k.isAnyBusy() {
		return false
	}
	reaches := func(c *call, find func(routing.Quest) bool) bool {
		return slices.ContainsFunc(c.places, func(place roads.Doorstep) bool {
			quest, _ := k.fromUnits(place, func(u *unit) bool { return u.readiness != state.Lost })
			return find(quest)
		})
	}
	if c.Service != town.Maintenance || d.Atlas.NextChange() != tick.Never {
		return !reaches(c, d.Atlas.MayFind)
	}
	// Hope has all debris cleared, but each of two streets may lie behind the other.
	if k.stalledIn != d.edition {
		now := func(q routing.Quest) bool { _, _, found := d.Atlas.Find(q); return found }
		if slices.ContainsFunc(k.calls, func(other *call) bool { return other.need > 0 && reaches(other, now) }) {
			return false
		}
		k.stalledIn = d.edition
	}
	return true
}

func (d *Dispatcher) tell(to roads.CellID, kind state.Kind, call state.Call) {
	d.Send(to, state.Message{Kind: kind, Call: &call})
}
