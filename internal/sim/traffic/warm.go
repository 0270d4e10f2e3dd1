package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// warm reads the memory that the beat's events will need, and changes nothing.
//
// One event follows a chain from link to car to route to next link, and each step misses the cache. A processor
// overlaps misses only when they do not depend on each other, so each loop here takes one step for many events.
func (s *System) warm(due []timers.Timer) {
	var slots, cars [warmBatch]int32
	sum := int32(0)
	for i, timer := range due {
		slots[i] = int32(timer.ID() & slotMask)
		l := &s.links[slots[i]]
		cars[i], sum = l.first, sum+l.free
		if timer.ID()&drivewayTimer != 0 {
			sum += s.driveways[slots[i]].first + s.details[slots[i]].storage
		}
	}
	for i := range due {
		if cars[i] != none {
			sum += s.cars[cars[i]].next
		}
		if l := &s.links[slots[i]]; l.lastPlace != none {
			sum += s.places[l.firstPlace].next + s.places[l.lastPlace].next + s.details[slots[i]].storage
		}
	}
	var steps [warmBatch]int32
	for i := range due {
		if steps[i] = none; cars[i] != none {
			c := &s.cars[cars[i]]
			steps[i] = int32(s.stepOf(c))
			sum += s.cars[max(c.next, 0)].next
		}
	}
	for i := range due {
		if steps[i] >= 0 {
			slots[i] = s.Net.Slot(s.Ground, s.Net.LinkOf(roads.State(steps[i])))
			sum += s.links[slots[i]].first + s.links[slots[i]].free
		}
	}
	for _, slot := range slots[:len(due)] {
		l := &s.links[slot]
		if l.last != none {
			sum += s.cars[l.last].next
		}
		if l.firstPlace != none {
			sum += s.places[l.firstPlace].next
		}
	}
	s.warmth = sum
}

// warmBatch is enough events to keep the memory busy, and few enough for all they read to stay in the cache.
const warmBatch = 64
