// Package sim runs an evacuation of a town, a beat at a time. It does no I/O and reads no clock.
//
// Each system has a package of its own over the shared one, state. This package puts them in order, gives each
// cell its messages, and between beats tells all cells how the routes have changed.
package sim

import (
	"sync/atomic"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/schedule"
	"github.com/clearway-sim/clearway/engine/world"
	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/sim/dispatch"
	"github.com/clearway-sim/clearway/internal/sim/populace"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Options says how to run. Only Seed changes the results.
type Options struct {
	Seed uint64
	// Threads is the most goroutines to use. 0 means one for each processor.
	Threads int
	// ClockNs, if set, is used to time the systems.
	ClockNs func() int64
}

// Sim is one run.
type Sim struct {
	options  Options
	run      *state.Run
	schedule *schedule.Schedule[*cell]
	world    *world.World[state.Message]

	office *office
	// hasNews is set by any cell, to save asking them all after every beat.
	hasNews atomic.Bool
	// waiting lists the zones whose orders wait on another.
	waiting []town.ZoneID
	// lastCause is the time of the last order given or hazard due.
	lastCause tick.Tick
	over      bool
	// end is the end of the last beat in which any cell had work.
	end      tick.Tick
	timedOut bool
	encoder  state.Encoder
}

// New returns a run at its start. Close it afterwards.
func New(t *town.Town, options Options) (*Sim, error) {
	components, err := state.NewComponents()
	if err != nil {
		return nil, err
	}
	s := &Sim{options: options, run: &state.Run{
		Town: t, Net: t.Net, Atlas: routing.NewAtlas(t), Seed: draw.Seed(options.Seed), Components: components,
		Bodies: city.Bodies(), Duration: tick.FromSeconds(t.Scenario.DurationS),
	}}
	s.listOrders()
	s.run.Casts = populace.Cast(s.run)
	s.office = &office{sim: s}
	if s.office.Dispatcher, err = dispatch.New(s.run, s.office); err != nil {
		return nil, err
	}
	if s.schedule, err = newSchedule(s.run, options.ClockNs != nil); err != nil {
		return nil, err
	}
	s.world, err = world.New(world.Config[state.Message]{
		Cells:    len(t.Cells) + 1,
		Threads:  options.Threads,
		FirstDue: s.firstDue,
		Start:    s.startCell,
		AppendMessage: func(to []byte, m *state.Message) []byte {
			e := state.Encoder{Bytes: to}
			m.Encode(&e)
			return e.Bytes
		},
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Close stops the run's goroutines. Its state can still be read.
func (s *Sim) Close() {
	s.world.Close()
	s.run.Atlas.Close()
}

// Step runs the next beat in which anything happens. It reports false, having run none, when the run is over.
func (s *Sim) Step() bool {
	next := s.world.Next()
	if s.over || next == cadence.Never && !s.awaitsNews() {
		return false
	}
	next = min(next, s.nextNews())
	if next > s.run.Duration.Frame().Beat() {
		s.end, s.timedOut = s.run.Duration, true
		return false
	}
	s.world.SkipTo(next)
	s.spreadNews(next)
	if s.world.Step() > 0 {
		s.end = min(tick.AtFrame((next + 1).Start()), s.run.Duration)
	}
	s.giveOrders()
	s.over = s.isOnlyErrandsLeft()
	return true
}

// Now returns how far the run has got. Once it is over, that is when it ended.
func (s *Sim) Now() tick.Tick { return s.end }

// Seed returns the seed of the run's draws.
func (s *Sim) Seed() uint64 { return s.options.Seed }

// TimedOut reports whether the run's duration ended it with more still to happen.
func (s *Sim) TimedOut() bool { return s.timedOut }

// Hash returns a digest of the whole state.
func (s *Sim) Hash() (uint64, error) { return s.world.Hash() }

// cells visits the cells with ground that have started, in order.
func (s *Sim) cells(yield func(*cell) bool) {
	for _, c := range s.world.Started() {
		if grounded, is := c.(*cell); is && !yield(grounded) {
			return
		}
	}
}
