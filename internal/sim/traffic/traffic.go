// Package traffic moves cars through first-in, first-out queues that fill and spill back.
//
// Glossary:
//
//	slot      a link's number within the cell
//	entry     the end of a link that lets cars on, and counts its free places
//	exit      the end that holds its cars and lets them off; on a border it is in another cell than the entry
//	approach  a line of cars whose first may want an entry: a link's exit, or its driveway
//	waiter    an approach whose first car has asked an entry and not been let on
//	blame     the link whose capacity holds a queue
//
// Events happen in order of tick. Within a tick, exits come first, then driveways, then entries, each in order of
// link. That order does not depend on where the cells' borders lie.
package traffic

import (
	"math/bits"
	"slices"

	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// none ends every list of cars, places and waiters.
const none = -1

// A timer's id is its kind and a slot. The first two kinds are also the ids of approaches.
const (
	exitTimer uint32 = iota << kindShift
	drivewayTimer
	entryTimer

	kindShift = 29
	slotMask  = 1<<kindShift - 1
)

// System is one cell's traffic.
type System struct {
	*state.Cell
	// These are indexed by slot, and made when the first car comes.
	links   []link
	details []detail
	// used has a bit for each link that has cars on it.
	used []uint64

	// driveways holds those that have cars. Its first stands for all the rest, and is always empty.
	driveways      []approach
	spareDriveways []int32

	cars     []car
	spareCar int32
	// present counts the cars on the cell's links and in its driveways.
	present int

	places     []place
	sparePlace int32

	// caused is the delay that each link has been blamed for, by this cell's cars.
	caused map[roads.LinkID]int64
	jams   []Jam

	// warmth is never read. It keeps the compiler from dropping the reads of warm.
	warmth int32
	wheel  timers.Wheel
}

// link holds what a passing car touches.
type link struct {
	// The exit.
	approach
	// blame is roads.NoLink unless the last car to leave was delayed.
	blame                      roads.LinkID
	leaveAt, exitHeadway, wave tick.Tick
	cars                       int32
	zone                       town.ZoneID
	entryElsewhere             bool
	exitElsewhere              bool

	// The entry.
	enterAt, entryHeadway, queuedHeadway, travel tick.Tick
	// free is below 0 while a place is on loan, or after the link has lost lanes.
	free int32
	// The places that are on their way back, in order of time.
	firstPlace, lastPlace int32
	firstWaiter           int32
	entryWake             tick.Tick
	entered               int32
	// fullAt is when a waiter last found no place, and fullBlame what held up the car that last freed one.
	fullAt    tick.Tick
	fullBlame roads.LinkID

	id          roads.LinkID
	signalWait  tick.Tick
	lengthCm    int32
	laneHeadway tick.Tick
}

// detail holds the rest of a link.
type detail struct {
	storage, longestQueue int32
	// The entry lets the approach favoured go first until favouredUntil.
	favoured      int32
	favouredUntil tick.Tick
	// driveway indexes System.driveways. drivewayBlame is to it what blame is to the link.
	driveway      int32
	drivewayBlame roads.LinkID
	roundabout    bool
	signal        bool
	// skippedCm is the part of the link that the cars which joined along it did not drive.
	skippedCm int64
	// delay is what cars have lost on the link and in its driveway. What either has lost since its blame last
	// changed is owed, and has yet to be charged.
	delay, owed, drivewayOwed int64
}

// New returns a cell's traffic, with no cars.
func New(c *state.Cell) *System { return &System{Cell: c, spareCar: none, sparePlace: none} }

func (s *System) layRoads() {
	slots := 2 * len(s.Ground.Streets)
	s.links, s.details, s.driveways = make([]link, slots), make([]detail, slots), []approach{emptyApproach}
	s.used = make([]uint64, (slots+63)/64)
	s.caused = map[roads.LinkID]int64{}
	for slot := range int32(slots) {
		id := s.Ground.Link(slot)
		s.links[slot] = link{
			approach: emptyApproach, blame: roads.NoLink, zone: s.Town.StreetZones[id.Street()],
			id: id, lengthCm: s.Net.Streets[id.Street()].LengthCm,
			entryElsewhere: s.Net.EntryCell(id) != s.ID, exitElsewhere: s.Net.ExitCell(id) != s.ID,
			firstPlace: none, lastPlace: none, firstWaiter: none, entryWake: tick.Never,
			fullAt: -tick.Longest, fullBlame: roads.NoLink,
		}
		s.details[slot] = detail{favoured: none, drivewayBlame: roads.NoLink, roundabout: s.Net.Way(id).Roundabout}
		s.takeConditions(slot)
	}
}

func (s *System) takeConditions(slot int32) { s.takeQueue(slot, &s.Atlas.Queues[s.links[slot].id]) }

func (s *System) takeQueue(slot int32, q *roads.Queue) {
	l, d := &s.links[slot], &s.details[slot]
	l.exitHeadway, l.wave, l.travel, l.signalWait = q.ExitHeadway, q.Wave, q.Travel, q.SignalWait
	l.entryHeadway, l.queuedHeadway, l.laneHeadway = q.EntryHeadway, q.QueuedHeadway, q.LaneHeadway
	l.free += q.Storage - d.storage
	d.storage, d.signal = q.Storage, q.ExitHeadway > q.EntryHeadway
}

// occupied visits the links that have cars on them, in order. It costs little for those that have none.
func (s *System) occupied(yield func(int32, *link) bool) {
	for i, word := range s.used {
		for ; word != 0; word &= word - 1 {
			slot := int32(64*i + bits.TrailingZeros64(word))
			if !yield(slot, &s.links[slot]) {
				return
			}
		}
	}
}

func (s *System) markUsed(slot int32)  { s.used[uint32(slot)/64] |= 1 << (uint32(slot) % 64) }
func (s *System) markEmpty(slot int32) { s.used[uint32(slot)/64] &^= 1 << (uint32(slot) % 64) }

// Cars returns how many cars are on the cell's roads and in its driveways.
func (s *System) Cars() int { return s.present }

// Next returns a time at or shortly before the next event.
func (s *System) Next() tick.Tick { return s.wheel.Next() }

// Receive takes a message about cars.
func (s *System) Receive(m *state.Message) {
	if s.links == nil {
		s.layRoads()
	}
	s.wheel.Advance(s.Now)
	slot := s.Net.Slot(s.Ground, s.Net.LinkOf(m.State))
	switch m.Kind {
	case state.CarJoins:
		s.join(slot, m)
	case state.CarCrosses:
		s.lineUp(&s.links[slot], slot, s.newCar(car{Traveller: m.Traveller, state: m.State, ready: m.At}), s.Now)
	case state.PlaceFreed:
		s.returnPlace(&s.links[slot], slot, m.At, roads.LinkID(m.Number), s.Now)
	case state.ProbePasses:
		s.passProbe(m.Probe, slot, s.Now)
	}
}

// Run moves the cars through the beat.
func (s *System) Run() {
	for due := range slices.Chunk(s.wheel.Open(s.Now), warmBatch) {
		s.warm(due)
	}
	for {
		timer, due := s.wheel.Pop(s.End)
		if !due {
			return
		}
		now, slot := timer.At(), int32(timer.ID()&slotMask)
		switch l := &s.links[slot]; timer.ID() &^ slotMask {
		case exitTimer:
			if l.wake == now {
				l.wake = tick.Never
				s.reachExit(l, slot, now)
			}
		case drivewayTimer:
			if driveway := s.driveway(slot); driveway.wake == now {
				driveway.wake = tick.Never
				s.ask(int32(timer.ID()), driveway, slot, roads.State(l.id), now)
			}
		case entryTimer:
			if l.entryWake == now {
				l.entryWake = tick.Never
				s.serve(l, slot, now)
			}
		}
	}
}

// setTimer makes wake, and no earlier setting of it, the time at which the timer fires.
func (s *System) setTimer(wake *tick.Tick, id uint32, at tick.Tick) {
	if *wake != at {
		*wake = at
		s.wheel.Push(timers.New(at, id))
	}
}
