package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
)

// Strike wrecks the cars on a street and in its driveways.
func (s *System) Strike(blow state.Blow) {
	if s.present == 0 {
		return
	}
	s.wheel.Advance(s.Now)
	for _, id := range blow.Street.Links() {
		slot := s.Net.Slot(s.Ground, id)
		s.stall(slot, blow.Lethality)
		for _, m := range s.emptyDriveway(slot, nil) {
			s.Wreck(m.Traveller, s.Net.BeforeEnd(id, m.Number), true, blow.Lethality)
		}
	}
}

func (s *System) stall(slot int32, lethality float64) {
	l := &s.links[slot]
	if l.target != none {
		s.withdraw(slot)
	}
	for ahead := 0; l.first != none; ahead++ {
		s.wreckOnLink(slot, s.removeFirst(&l.approach), ahead, lethality)
	}
	l.wake = tick.Never
	s.markEmpty(slot)
}

// leftCm returns how far from the end of its link a car is: no nearer than at free speed, nor than its place in the
// queue.
func (s *System) leftCm(slot, i int32, ahead int, now tick.Tick) int32 {
	l := &s.links[slot]
	lengthCm, early := int64(l.lengthCm), int64(s.cars[i].ready-now)
	return int32(min(lengthCm, max(lengthCm*early/int64(l.travel), lengthCm*int64(ahead)/int64(s.details[slot].storage))))
}

// wreckOnLink takes a car that has been taken out of its line.
func (s *System) wreckOnLink(slot, i int32, ahead int, lethality float64) {
	l, d, c := &s.links[slot], &s.details[slot], s.cars[i]
	leftCm := s.leftCm(slot, i, ahead, s.Now)
	s.releaseCar(i)
	l.cars--
	s.freePlace(l, slot, s.Now)
	d.skippedCm, d.delay = d.skippedCm+int64(leftCm), d.delay+int64(max(0, s.Now-c.ready))
	s.Wreck(c.Traveller, s.Net.BeforeEnd(l.id, leftCm), false, lethality)
}

// inLine is a car's place: in which approach, behind which car, and behind how many.
type inLine struct {
	approach, before, car int32
	ahead                 int
}

func (s *System) find(isWanted func(*state.Traveller) bool) (inLine, bool) {
	for slot := int32(0); s.present > 0 && int(slot) < len(s.links); slot++ {
		for _, id := range [...]int32{slot, int32(drivewayTimer) | slot} {
			for at := (inLine{id, none, s.approach(id).first, 0}); at.car != none; {
				if isWanted(&s.cars[at.car].Traveller) {
					return at, true
				}
				at.before, at.car, at.ahead = at.car, s.cars[at.car].next, at.ahead+1
			}
		}
	}
	return inLine{}, false
}

// Has reports whether any car passes a test.
func (s *System) Has(isWanted func(*state.Traveller) bool) bool {
	_, found := s.find(isWanted)
	return found
}

// WreckOne wrecks the first car that passes a test. Those behind it drive on.
func (s *System) WreckOne(isWanted func(*state.Traveller) bool, lethality float64) {
	at, found := s.find(isWanted)
	if !found {
		return
	}
	s.wheel.Advance(s.Now)
	s.pluck(at)
	slot := at.approach & slotMask
	if at.approach == slot {
		s.wreckOnLink(slot, at.car, at.ahead, lethality)
		return
	}
	c := s.cars[at.car]
	s.releaseCar(at.car)
	s.Wreck(c.Traveller, s.Net.BeforeEnd(s.links[slot].id, c.leftCm), true, lethality)
}

func (s *System) pluck(at inLine) {
	a := s.approach(at.approach)
	if at.before != none {
		if s.cars[at.before].next, a.queued, a.lastQueued = s.cars[at.car].next, 0, none; a.last == at.car {
			a.last = at.before
		}
		return
	}
	if a.target != none {
		s.withdraw(at.approach)
	}
	if s.removeFirst(a); a.first == none {
		if a.wake = tick.Never; uint32(at.approach)&drivewayTimer == 0 {
			s.markEmpty(at.approach)
		} else {
			s.closeDriveway(at.approach & slotMask)
		}
		return
	}
	next := max(s.cars[a.first].ready, s.Now)
	if uint32(at.approach)&drivewayTimer == 0 {
		next = max(next, s.links[at.approach].leaveAt)
	}
	s.setTimer(&a.wake, uint32(at.approach), next)
}
