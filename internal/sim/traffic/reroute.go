package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// TakeConditions brings the roads up to date with a new outlook. It returns the cars whose driveway no longer leads
// anywhere, as messages that give them another try.
func (s *System) TakeConditions() (turnedBack []state.Message) {
	s.wheel.Advance(s.Now)
	for slot := range int32(len(s.links)) {
		s.takeConditions(slot)
		if s.links[slot].firstWaiter != none {
			s.armEntry(&s.links[slot], slot, s.Now)
		}
		if s.driveway(slot).first != none && s.leadsNowhere(s.links[slot].id) {
			turnedBack = s.emptyDriveway(slot, turnedBack)
		}
	}
	return turnedBack
}

// Rezone takes up the zones that the town has come to give the streets.
func (s *System) Rezone() {
	for slot := range s.links {
		s.links[slot].zone = s.Town.StreetZones[s.links[slot].id.Street()]
	}
}

// leadsNowhere reports whether a car should not join a link.
func (s *System) leadsNowhere(link roads.LinkID) bool {
	return !s.Atlas.Rules[link].Admits(roads.Car) ||
		s.Atlas.Drivers[routing.Habitual].Table(routing.Exits).Steps[link] == routing.NoWay
}

func (s *System) emptyDriveway(slot int32, turnedBack []state.Message) []state.Message {
	driveway := s.driveway(slot)
	if driveway.target != none {
		s.withdraw(int32(drivewayTimer) | slot)
	}
	for driveway.first != none {
		i := s.removeFirst(driveway)
		c := &s.cars[i]
		turnedBack = append(turnedBack, state.Message{
			Kind: state.DriverStops, Traveller: c.Traveller, State: c.state, At: max(c.ready, s.Now), Number: c.leftCm,
		})
		s.releaseCar(i)
	}
	s.closeDriveway(slot)
	return turnedBack
}

// Reconsider lets the first car of each blocked link choose again after the routes have changed.
func (s *System) Reconsider() {
	if s.present == 0 {
		return
	}
	s.wheel.Advance(s.Now)
	for slot, l := range s.occupied {
		if l.wake != tick.Never {
			continue
		}
		if l.target != none {
			if s.stepOf(&s.cars[l.first]) == routing.Step(l.wants) {
				continue
			}
			s.withdraw(slot)
		}
		s.setTimer(&l.wake, exitTimer|uint32(slot), s.Now)
	}
}

// delayOn estimates how much longer than usual a link takes: what its first car has lost, or what its cars need to
// leave at capacity, whichever is more.
func (l *link) delayOn(now tick.Tick, firstReady tick.Tick) tick.Tick {
	discharge := tick.Tick(min(int64(l.cars-1)*int64(l.exitHeadway), int64(tick.Longest)))
	return max(0, now-firstReady, discharge-l.travel)
}

// AppendDelays adds the links that are slower than usual.
func (s *System) AppendDelays(delays []routing.Delay, now tick.Tick) []routing.Delay {
	for _, l := range s.occupied {
		if extra := l.delayOn(now, s.cars[l.first].ready); extra > 0 {
			delays = append(delays, routing.Delay{Link: l.id, Extra: extra})
		}
	}
	return delays
}
