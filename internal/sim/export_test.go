package sim

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
)

// Cells visits the cells that have started.
func (s *Sim) Cells(yield func(*state.Cell) bool) {
	s.cells(func(c *cell) bool { return yield(c.Cell) })
}

// RunThrough runs every beat up to the one that holds a time, and no later one.
func (s *Sim) RunThrough(seconds float64) {
	last := dueAt(tick.FromSeconds(seconds)).Beat()
	for min(s.world.Next(), s.nextNews()) <= last && s.Step() {
	}
}
