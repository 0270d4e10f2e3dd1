package schedule

import (
	"errors"
	"fmt"

	"github.com/clearway-sim/clearway/engine/cadence"
)

// Phase is a part of a frame.
type Phase uint8

// The phases, in the order in which they run.
const (
	// Input takes in what has come from outside.
	Input Phase = iota
	// Modification reacts to things made and deleted. The modification barrier follows it.
	Modification
	// Simulation is the main work of a frame.
	Simulation
	// Cleanup sees what the simulation did. The end-of-frame barrier follows it.
	Cleanup
)

// System is one piece of recurring work on a context of type C. It has either an Interval or a Next.
type System[C any] struct {
	// Name is unique within a schedule.
	Name  string
	Phase Phase
	// Interval makes the system periodic: it is due on frames where frame % Interval == Offset.
	Interval, Offset cadence.Frame
	// Next makes the system event-driven: it returns the frame of its earliest work, or cadence.Never.
	// A frame that has passed, such as 0, means as soon as possible.
	Next func(ctx C) cadence.Frame
	// Needed, if set, keeps the system from being due while it returns false.
	Needed func(ctx C) bool
	Run    func(ctx C, frame cadence.Frame)
}

func (s *System[C]) check() error {
	switch {
	case s.Name == "":
		return errors.New("it needs a name")
	case s.Run == nil:
		return errors.New("it needs a Run function")
	case s.Phase > Cleanup:
		return fmt.Errorf("there is no phase %d", s.Phase)
	case s.Next != nil && (s.Interval != 0 || s.Offset != 0):
		return errors.New("a system with a Next function takes no interval or offset")
	case s.Next == nil && s.Interval == 0:
		return errors.New("it needs an interval of at least one frame, or a Next function")
	case s.Next == nil && s.Offset >= s.Interval:
		return fmt.Errorf("the offset, %d, must be below the interval, %d", s.Offset, s.Interval)
	}
	return nil
}

// nextTurn returns the first frame at or after from that is offset frames into an interval.
func nextTurn(interval, offset, from cadence.Frame) cadence.Frame {
	wait := uint64((offset - from) & (interval - 1))
	if interval&(interval-1) != 0 {
		wait = (uint64(interval-from%interval) + uint64(offset)) % uint64(interval)
	}
	return cadence.Frame(min(uint64(from)+wait, cadence.Never))
}

// Barrier applies the changes that systems have put off. The zero value does nothing.
type Barrier[C any] struct {
	// Play applies the changes. It is called on every frame that is visited.
	Play func(ctx C)
	// Pending, if set, reports whether changes are waiting, which makes the next frame due. Without it, changes
	// recorded after the barrier or between runs wait until some system is due.
	Pending func(ctx C) bool
}

func (b *Barrier[C]) pending(ctx C) bool { return b.Pending != nil && b.Pending(ctx) }
