package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// lineUp puts a car on a link whose exit is in this cell.
func (s *System) lineUp(l *link, slot, i int32, now tick.Tick) {
	c := &s.cars[i]
	if l.cars++; l.last == none {
		c.next, l.first, l.last = none, i, i
		s.markUsed(slot)
	} else if !s.insert(&l.approach, i, now) {
		return
	}
	s.setTimer(&l.wake, exitTimer|uint32(slot), max(c.ready, l.leaveAt))
}

func (s *System) stepOf(c *car) routing.Step {
	if c.Journey != nil {
		return c.Journey.Next(s.Atlas)
	}
	return s.Atlas.Drivers[c.Route.Group].Table(c.Route.Goal).Steps[c.state]
}

// reachExit lets the first car of a link, whose turn it is to leave, choose what to do.
func (s *System) reachExit(l *link, slot int32, now tick.Tick) {
	c := &s.cars[l.first]
	if c.Journey != nil {
		s.HearsOrder(&c.Traveller, l.id.Street(), now)
	}
	step := s.stepOf(c)
	if !step.Turns() {
		s.stop(slot, step, now)
		return
	}
	c.leftCm = 0
	s.ask(slot, &l.approach, s.Net.Slot(s.Ground, s.Net.LinkOf(step.State())), step.State(), now)
}

// stop deals with a first car that has no turn to take. One that does nothing is woken when the routes next change.
func (s *System) stop(slot int32, step routing.Step, now tick.Tick) {
	l := &s.links[slot]
	switch c := &s.cars[l.first]; {
	case step == routing.PullOver:
		s.PullOver(s.takeOff(slot, now), now)
	case step != routing.NoWay:
		s.reachDestination(slot, step.Destination(), now)
	case c.Journey != nil:
		s.StopAt(s.takeOff(slot, now), s.Net.EndOf(l.id), roads.Car, now)
	case !s.worthWaiting(c, now):
		s.Ledger.Abandoned++
		s.StopAt(s.takeOff(slot, now), s.Net.EndOf(l.id), roads.Foot, now)
	}
}

func (s *System) reachDestination(slot int32, d town.DestinationID, now tick.Tick) {
	l := &s.links[slot]
	c := &s.cars[l.first]
	if c.leftCm != atDoor {
		if through := s.TakeDoor(d, c.Count(), now); through > now {
			c.leftCm = atDoor
			s.setTimer(&l.wake, exitTimer|uint32(slot), through)
			return
		}
	}
	if l.zone == c.Zone {
		c.LeftZone = now
	}
	if c.leftCm = 0; s.Arrive(&c.Traveller, d, now) {
		s.takeOff(slot, now)
	}
}

// takeOff takes the first car of a link off the road.
func (s *System) takeOff(slot int32, now tick.Tick) state.Traveller {
	i := s.leave(slot, roads.NoLink, now)
	who := s.cars[i].Traveller
	s.releaseCar(i)
	return who
}

// worthWaiting reports whether a driver with no way on expects the roads to reopen before they could walk to safety.
func (s *System) worthWaiting(c *car, now tick.Tick) bool {
	if !s.Atlas.WillReopenBeyond(c.state) {
		return false
	}
	walk, found := s.Atlas.Walkers.Leave(s.Net.EndOf(s.Net.LinkOf(c.state)), c.Route.Goal.OnFoot())
	return !found || (s.Atlas.NextOpening()-now).Seconds() < walk.Time.Seconds()/s.Town.Scenario.Response.WalkSpeed.MeanMps
}

// leave takes the first car off a link. heldBy is the link to blame if the car had to wait for its next entry.
func (s *System) leave(slot int32, heldBy roads.LinkID, now tick.Tick) int32 {
	l := &s.links[slot]
	i := l.first
	c := &s.cars[i]
	if delay := now - c.ready; delay > 0 {
		s.chargeDelay(l, &s.details[slot], delay, heldBy, now)
	} else if l.blame != roads.NoLink {
		s.settle(&l.blame, &s.details[slot].owed, roads.NoLink)
	}
	l.dropFirst(c)
	if l.zone == c.Zone {
		c.LeftZone = now
	}
	if c.Journey != nil {
		s.Pass(c.Journey, l.id)
	}
	l.cars--
	l.leaveAt = now + l.exitHeadway
	if l.first != none {
		s.setTimer(&l.wake, exitTimer|uint32(slot), max(s.cars[l.first].ready, l.leaveAt))
	} else {
		l.wake = tick.Never
		s.markEmpty(slot)
	}
	s.freePlace(l, slot, now)
	return i
}

func (s *System) freePlace(l *link, slot int32, now tick.Tick) {
	if l.entryElsewhere {
		s.sendPlace(l, now)
	} else {
		s.returnPlace(l, slot, now+l.wave, l.blame, now)
	}
}

func (s *System) sendPlace(l *link, now tick.Tick) {
	freed := state.Message{Kind: state.PlaceFreed, State: roads.State(l.id), At: now + l.wave, Number: int32(l.blame)}
	s.Send(s.Net.EntryCell(l.id), freed)
}
