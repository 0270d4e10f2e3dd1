package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// driveway returns a link's. It must not be changed unless it has cars.
func (s *System) driveway(slot int32) *approach { return &s.driveways[s.details[slot].driveway] }

// openDriveway returns a link's, ready to be given a car. Pointers to others are no longer good.
func (s *System) openDriveway(slot int32) *approach {
	switch d, last := &s.details[slot], len(s.spareDriveways)-1; {
	case d.driveway != 0:
	case last >= 0:
		d.driveway, s.spareDriveways = s.spareDriveways[last], s.spareDriveways[:last]
	default:
		d.driveway, s.driveways = int32(len(s.driveways)), append(s.driveways, emptyApproach)
	}
	return s.driveway(slot)
}

// closeDriveway is for one that has lost its last car, and is no waiter.
func (s *System) closeDriveway(slot int32) {
	if d := &s.details[slot]; d.driveway != 0 {
		s.driveways[d.driveway] = emptyApproach
		d.driveway, s.spareDriveways = 0, append(s.spareDriveways, d.driveway)
	}
}

// join puts a car in a link's driveway.
func (s *System) join(slot int32, m *state.Message) {
	_, early := s.drivingTime(slot, m.Number)
	driveway := s.openDriveway(slot)
	i := s.newCar(car{Traveller: m.Traveller, state: m.State, ready: max(m.At-early, s.Now), leftCm: m.Number})
	if s.insert(driveway, i, s.Now) {
		s.setTimer(&driveway.wake, drivewayTimer|uint32(slot), s.cars[i].ready)
	}
}

// drivingTime returns how long a car takes to the end of a link from a point along it.
//
// A border must take a beat, or its message would be late. So a car that starts nearer than that to its end is given
// a beat's drive, and joins that much early.
func (s *System) drivingTime(slot, leftCm int32) (travel, early tick.Tick) {
	l := &s.links[slot]
	travel = max(1, l.signalWait+tick.Tick(int64(l.travel-l.signalWait)*int64(leftCm)/int64(l.lengthCm)))
	if l.exitElsewhere && travel < tick.PerBeat {
		return tick.PerBeat, tick.PerBeat - travel
	}
	return travel, 0
}

// leaveDriveway takes the first car out of a driveway, and returns it with its time to the end of the link.
func (s *System) leaveDriveway(slot int32, heldBy roads.LinkID, now tick.Tick) (int32, tick.Tick) {
	driveway, d := s.driveway(slot), &s.details[slot]
	i := s.removeFirst(driveway)
	c := &s.cars[i]
	if delay := int64(now - c.ready); delay > 0 {
		if heldBy == roads.NoLink {
			heldBy = s.blameFor(slot, now)
		}
		s.settle(&d.drivewayBlame, &d.drivewayOwed, heldBy)
		d.delay += delay
		d.drivewayOwed += delay
	}
	d.skippedCm += int64(s.links[slot].lengthCm - c.leftCm)
	if driveway.first != none {
		s.setTimer(&driveway.wake, drivewayTimer|uint32(slot), max(s.cars[driveway.first].ready, now))
	} else {
		s.closeDriveway(slot)
	}
	travel, _ := s.drivingTime(slot, c.leftCm)
	return i, travel
}
