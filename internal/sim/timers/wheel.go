package timers

import (
	"math/bits"

	"github.com/clearway-sim/clearway/internal/tick"
)

const (
	// A slot is two frames, so the wheel reaches 169 s ahead: further than most roads take.
	slotTicks = 2 * tick.PerFrame
	slots     = 256
)

// Wheel is a Heap that takes constant time for the next few minutes' timers. The zero value is empty.
//
// A timer cannot be cancelled. Its owner notes the time that it wants, and ignores a timer for any other.
type Wheel struct {
	// turn counts slots from the start of the run. due holds the timers up to its end.
	turn uint32
	due  Heap
	// Each slot heads a list of nodes, numbered from 1 so that 0 ends a list.
	occupied [slots / 64]uint64
	spare    int32
	nodes    []node
	far      Heap
	heads    [slots]int32
}

type node struct {
	timer Timer
	next  int32
}

func turnOf(at tick.Tick) uint32 { return uint32(at) / uint32(slotTicks) }

// Advance says that every timer before now has been popped, so that the wheel can reach ahead from now.
func (w *Wheel) Advance(now tick.Tick) { w.turn = max(w.turn+1, turnOf(now)) - 1 }

// Push adds a timer.
func (w *Wheel) Push(t Timer) {
	switch turn := turnOf(t.At()); {
	case turn <= w.turn:
		w.due.Push(t)
	case turn-w.turn >= slots:
		w.far.Push(t)
	default:
		id := w.spare
		if id == 0 {
			w.nodes = append(w.nodes, node{})
			id = int32(len(w.nodes))
		}
		n, slot := &w.nodes[id-1], turn%slots
		w.spare = n.next
		*n = node{t, w.heads[slot]}
		w.heads[slot] = id
		w.occupied[slot/64] |= 1 << (slot % 64)
	}
}

// Next returns a time no later than the earliest timer's and less than two frames before it, or tick.Never.
func (w *Wheel) Next() tick.Tick {
	if len(w.due) > 0 {
		return w.due[0].At()
	}
	next := w.far.Next()
	for turn := w.turn + 1; turn < w.turn+slots; turn += 64 - turn%64 {
		if ahead := w.occupied[turn%slots/64] >> (turn % 64); ahead != 0 {
			return min(next, tick.Tick(turn+uint32(bits.TrailingZeros64(ahead)))*slotTicks)
		}
	}
	return next
}

// Pop removes the earliest timer, if it is before end.
func (w *Wheel) Pop(end tick.Tick) (Timer, bool) {
	if len(w.due) == 0 {
		next := w.Next()
		if next >= end {
			return 0, false
		}
		w.open(turnOf(next))
	}
	if w.due[0].At() >= end {
		return 0, false
	}
	return w.due.Pop(), true
}

func (w *Wheel) open(turn uint32) {
	w.turn = turn
	slot := turn % slots
	for id := w.heads[slot]; id != 0; {
		n := &w.nodes[id-1]
		w.due.Push(n.timer)
		id, n.next, w.spare = n.next, w.spare, id
	}
	w.heads[slot] = 0
	w.occupied[slot/64] &^= 1 << (slot % 64)
	for len(w.far) > 0 && turnOf(w.far[0].At()) <= turn {
		w.due.Push(w.far.Pop())
	}
}
