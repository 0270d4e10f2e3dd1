package sim

import (
	"slices"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/sim/dispatch"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/hazard"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

func (s *Sim) listOrders() {
	run := s.run
	run.FirstOrder = tick.Never
	for i, zone := range run.Town.Zones {
		if run.Orders = append(run.Orders, zone.Order); zone.After != nil {
			run.CountsZones, s.waiting = true, append(s.waiting, town.ZoneID(i))
			continue
		}
		if s.lastCause = max(s.lastCause, zone.Order); !zone.StayIndoors {
			run.FirstOrder = min(run.FirstOrder, zone.Order)
		}
	}
	for i := range run.Town.Cells {
		for _, strike := range run.Town.Cells[i].Strikes {
			if strike.Effect != hazard.Lifts && strike.At <= run.Duration {
				s.lastCause = max(s.lastCause, strike.At)
			}
		}
	}
}

// nextTrigger returns the next beat with an order that another waits on. That beat is stepped even if no cell has
// work in it, since an empty zone is out at once.
func (s *Sim) nextTrigger() cadence.Beat {
	next := cadence.Beat(cadence.Never)
	for _, zone := range s.waiting {
		if beat := dueAt(s.run.Orders[s.run.Town.Zones[zone].After.Zone]).Beat(); beat >= s.world.Now() {
			next = min(next, beat)
		}
	}
	return next
}

// giveOrders gives, from the next beat, those that waited on a zone that is now out. A zone is also out once none of
// its people can get any further, or a few who are trapped would keep a whole town waiting.
func (s *Sim) giveOrders() {
	now := tick.AtFrame(s.world.Now().Start())
	s.waiting = slices.DeleteFunc(s.waiting, func(zone town.ZoneID) bool {
		after := s.run.Town.Zones[zone].After
		if s.run.Orders[after.Zone] >= now {
			return false
		}
		var counts [state.Statuses]int32
		for c := range s.cells {
			for status := 0; c.Ledger.Zones != nil && status < len(counts); status++ {
				counts[status] += c.Ledger.Zones[after.Zone][status]
			}
		}
		evacuees := -counts[state.Stayed]
		if float64(counts[state.Safe]) < after.Share*float64(evacuees) && counts[state.Waiting]+counts[state.Moving] > 0 {
			return false
		}
		s.run.Orders[zone], s.lastCause = now, max(s.lastCause, now)
		for id := range roads.CellID(len(s.run.Town.Cells)) {
			if slices.Contains(s.run.Town.Cells[id].Zones, zone) {
				s.wake(id, s.world.Now())
			}
		}
		return true
	})
}

// isOnlyErrandsLeft reports whether the evacuation is over in a town whose other traffic would go on for ever.
func (s *Sim) isOnlyErrandsLeft() bool {
	if !s.run.Town.HasErrands() || len(s.waiting) > 0 || s.end <= s.lastCause {
		return false
	}
	underway := int32(0)
	for c := range s.cells {
		underway += c.Ledger.Underway
	}
	isForPeople := func(r dispatch.Request) bool { return r.Service != town.Maintenance }
	return underway == 0 && !s.hasNews.Load() && !slices.ContainsFunc(s.Requests(), isForPeople)
}

// Order returns the time of a zone's order, or tick.Never if it has not been given.
func (s *Sim) Order(zone town.ZoneID) tick.Tick { return s.run.Orders[zone] }
