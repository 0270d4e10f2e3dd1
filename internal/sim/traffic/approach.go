package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const atDoor = -1

type car struct {
	next int32
	// ready is when it would reach the end of its approach if nothing were ahead of it.
	ready tick.Tick
	state roads.State
	// leftCm is how much of its link lies ahead of a car in a driveway. On a link it is atDoor while the riders go
	// through the door of a shelter. A field for that would not fit the cache line.
	leftCm int32
	state.Traveller
}

func (s *System) newCar(c car) int32 {
	s.present++
	i := s.spareCar
	if i == none {
		s.cars = append(s.cars, c)
		return int32(len(s.cars) - 1)
	}
	s.spareCar, s.cars[i] = s.cars[i].next, c
	return i
}

func (s *System) releaseCar(i int32) {
	s.present--
	c := &s.cars[i]
	c.With, c.Journey, c.next, s.spareCar = nil, nil, s.spareCar, i
}

// approach is a line of cars in order of ready.
type approach struct {
	first, last int32
	// The first queued cars, up to lastQueued, are known to be past their ready time.
	queued, lastQueued int32
	wake               tick.Tick

	// A waiter has asked the entry of slot target, since a time, to take it into a state.
	target, nextWaiter int32
	since              tick.Tick
	wants              roads.State
	// turn is how much service the entry's other waiters get first.
	turn tick.Tick
}

var emptyApproach = approach{first: none, last: none, lastQueued: none, wake: tick.Never, target: none}

func (s *System) approach(id int32) *approach {
	if uint32(id)&drivewayTimer != 0 {
		return s.driveway(id & slotMask)
	}
	return &s.links[id].approach
}

// insert puts a car that is not ready before now in its place, and reports whether that is first.
func (s *System) insert(a *approach, i int32, now tick.Tick) bool {
	c := &s.cars[i]
	before, after := a.last, int32(none)
	if before != none && s.cars[before].ready > c.ready {
		s.countQueued(a, now)
		before, after = a.lastQueued, s.afterQueued(a)
		for s.cars[after].ready <= c.ready {
			before, after = after, s.cars[after].next
		}
	}
	if c.next = after; after == none {
		a.last = i
	}
	if before == none {
		a.first = i
		return true
	}
	s.cars[before].next = i
	return false
}

func (s *System) afterQueued(a *approach) int32 {
	if a.lastQueued == none {
		return a.first
	}
	return s.cars[a.lastQueued].next
}

// countQueued brings a.queued up to date. Each car is counted once, so this costs nothing much for a long queue.
func (s *System) countQueued(a *approach, now tick.Tick) {
	for i := s.afterQueued(a); i != none && s.cars[i].ready < now; i = s.cars[i].next {
		a.lastQueued = i
		a.queued++
	}
}

func (s *System) removeFirst(a *approach) int32 {
	i := a.first
	a.dropFirst(&s.cars[i])
	return i
}

func (a *approach) dropFirst(first *car) {
	if a.first = first.next; a.first == none {
		a.last = none
	}
	if a.queued = max(0, a.queued-1); a.queued == 0 {
		a.lastQueued = none
	}
}
