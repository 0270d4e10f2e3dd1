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

// stall stops each car of a link where it has got to: no further than at free speed, nor than its place in the queue.
func (s *System) stall(slot int32, lethality float64) {
	l, d := &s.links[slot], &s.details[slot]
	if l.target != none {
		s.withdraw(slot)
	}
	for ahead := int64(0); l.first != none; ahead++ {
		i := s.removeFirst(&l.approach)
		who, early := s.cars[i].Traveller, int64(s.cars[i].ready-s.Now)
		s.releaseCar(i)
		l.cars--
		s.freePlace(slot, s.Now)
		lengthCm := int64(l.lengthCm)
		leftCm := min(lengthCm, max(lengthCm*early/int64(l.travel), lengthCm*ahead/int64(d.storage)))
		d.skippedCm, d.delay = d.skippedCm+leftCm, d.delay+max(0, -early)
		s.Wreck(who, s.Net.BeforeEnd(l.id, int32(leftCm)), false, lethality)
	}
	l.wake = tick.Never
}
