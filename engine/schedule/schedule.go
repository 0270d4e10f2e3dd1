package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/clearway-sim/clearway/engine/cadence"
)

// Options are the parts of a schedule other than its systems. All may be left out.
type Options[C any] struct {
	ModificationBarrier, EndOfFrameBarrier Barrier[C]
	// Before and After are called around each run of a system, with its index in [Schedule.Names].
	Before, After func(ctx C, system int)
}

// Schedule is an ordered set of systems. It never changes, and is safe for concurrent use with different contexts.
type Schedule[C any] struct {
	systems []System[C] // In running order.
	early   int         // How many run before the modification barrier.
	options Options[C]
}

// New checks the systems and orders them by phase, then as given.
func New[C any](options Options[C], systems ...System[C]) (*Schedule[C], error) {
	for _, barrier := range []Barrier[C]{options.ModificationBarrier, options.EndOfFrameBarrier} {
		if barrier.Pending != nil && barrier.Play == nil {
			return nil, errors.New("schedule: a barrier with a Pending function needs a Play function")
		}
	}
	s := &Schedule[C]{systems: slices.Clone(systems), options: options}
	named := make(map[string]bool, len(systems))
	for _, system := range systems {
		if err := system.check(); err != nil {
			return nil, fmt.Errorf("schedule: system %q: %w", system.Name, err)
		}
		if named[system.Name] {
			return nil, fmt.Errorf("schedule: two systems are named %q", system.Name)
		}
		named[system.Name] = true
		if system.Phase <= Modification {
			s.early++
		}
	}
	slices.SortStableFunc(s.systems, func(a, b System[C]) int { return cmp.Compare(a.Phase, b.Phase) })
	return s, nil
}

// Names returns the systems' names in running order.
func (s *Schedule[C]) Names() []string {
	names := make([]string, len(s.systems))
	for i := range s.systems {
		names[i] = s.systems[i].Name
	}
	return names
}

// Run runs the frames from from up to, but not including, until. It returns the next frame due after those, or
// cadence.Never.
func (s *Schedule[C]) Run(ctx C, from, until cadence.Frame) cadence.Frame {
	frame := s.NextDue(ctx, from)
	for frame < until {
		s.runSystems(ctx, frame, 0, s.early)
		if play := s.options.ModificationBarrier.Play; play != nil {
			play(ctx)
		}
		s.runSystems(ctx, frame, s.early, len(s.systems))
		if play := s.options.EndOfFrameBarrier.Play; play != nil {
			play(ctx)
		}
		frame = s.NextDue(ctx, frame+1)
	}
	return frame
}

// NextDue returns the first frame at or after from on which a needed system is due or a barrier is pending, or
// cadence.Never. The answer holds until the context changes.
func (s *Schedule[C]) NextDue(ctx C, from cadence.Frame) cadence.Frame {
	earliest := cadence.Frame(cadence.Never)
	for i := range s.systems {
		system := &s.systems[i]
		if system.Next == nil {
			turn := nextTurn(system.Interval, system.Offset, from)
			if turn < earliest && (system.Needed == nil || system.Needed(ctx)) {
				earliest = turn
			}
		} else if system.Needed == nil || system.Needed(ctx) {
			earliest = min(earliest, system.Next(ctx))
		}
		if earliest <= from {
			return from
		}
	}
	if s.options.ModificationBarrier.pending(ctx) || s.options.EndOfFrameBarrier.pending(ctx) {
		return from
	}
	return earliest
}

// runSystems asks each system only when its place comes, so that it sees what earlier ones did in the same frame.
func (s *Schedule[C]) runSystems(ctx C, frame cadence.Frame, first, end int) {
	for i := first; i < end; i++ {
		system := &s.systems[i]
		if system.Next == nil && nextTurn(system.Interval, system.Offset, frame) != frame ||
			system.Needed != nil && !system.Needed(ctx) ||
			system.Next != nil && system.Next(ctx) > frame {
			continue
		}
		if s.options.Before != nil {
			s.options.Before(ctx, i)
		}
		system.Run(ctx, frame)
		if s.options.After != nil {
			s.options.After(ctx, i)
		}
	}
}
