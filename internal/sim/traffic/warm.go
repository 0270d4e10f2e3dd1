package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/timers"
)

// warmBatch is enough events to keep the memory busy, and few enough for all they read to stay in the cache.
const warmBatch = 64

// warm reads the memory that the beat's events will need, and changes nothing.
//
// One event follows a chain from link to car to route to next link, and each step misses the cache. A processor
// overlaps misses only when they do not depend on each other, so each loop here takes one step for many events.
func (s *System) warm(due []timers.Timer) {
	var slots, cars [warmBatch]int32
	links, sum := s.links, int32(0)
	for i, timer := range due {
		slot := int32(timer.ID() & slotMask)
		l := &links[slot]
		// An entry's event moves its waiter's cars.
		if sum += l.free; timer.ID()&entryTimer != 0 && l.firstWaiter != none {
			slot = l.firstWaiter & slotMask
		} else if timer.ID()&drivewayTimer != 0 {
			sum += s.details[slot].storage
		}
		slots[i] = slot
	}
	for i, slot := range slots[:len(due)] {
		l := &links[slot]
		if cars[i] = l.first; l.first != none {
			sum += s.cars[l.first].next
		}
		if l.lastPlace != none {
			sum += s.places[l.firstPlace].next + s.places[l.lastPlace].next + s.details[slot].storage
		}
	}
	var steps [warmBatch]routing.Step
	for i, first := range cars[:len(due)] {
		if steps[i] = routing.NoWay; first != none {
			c := &s.cars[first]
			steps[i], cars[i] = s.stepOf(c), max(c.next, 0)
			sum += s.cars[cars[i]].next
		}
	}
	for i, step := range steps[:len(due)] {
		if step.Turns() {
			slots[i] = s.Net.Slot(s.Ground, s.Net.LinkOf(step.State()))
			sum += links[slots[i]].first + links[slots[i]].free + s.cars[max(s.cars[cars[i]].next, 0)].next
		}
	}
	for _, slot := range slots[:len(due)] {
		l := &links[slot]
		if l.last != none {
			sum += s.cars[l.last].next
		}
		if l.firstPlace != none {
			sum += s.places[l.firstPlace].next
		}
	}
	s.warmth = sum
}
