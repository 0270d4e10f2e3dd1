// Package routing derives next-turn tables from the state of the roads.
//
// Tables are not state. Each is a pure function of an Outlook and a set of delays, so it is worked out only when
// someone asks for it, on whichever thread asks first.
package routing

import (
	"math"

	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Step is what to do at the end of a link: turn into a state, arrive, or neither.
type Step int32

const (
	// NoWay is the step where no destination can be reached.
	NoWay Step = math.MinInt32
	// PullOver is the last step of a journey along a path. No table holds it.
	PullOver = NoWay + 1
)

func arrival(d town.DestinationID) Step { return -1 - Step(d) }

// Turns reports whether the step leads on to another state.
func (s Step) Turns() bool { return s >= 0 }

// State returns the state that a step which turns leads to.
func (s Step) State() roads.State { return roads.State(s) }

// Destination returns where a step that neither turns nor is NoWay arrives.
func (s Step) Destination() town.DestinationID { return town.DestinationID(-1 - s) }

// Table holds the quickest way to a goal from the end of every state's link.
type Table struct {
	Steps []Step
	// Left is the time that the way takes, or tick.Never. For walkers it is at 1 m/s.
	Left []tick.Tick
	// fallback marks the states that cannot reach the first choice of destinations. It is nil if none had to look on.
	fallback []bool
}

// Option is a way to set off, and how long the whole trip would take.
type Option struct {
	roads.Start
	Time tick.Tick
}

// best returns the quickest of the starts that leads somewhere, preferring the first choice of goal.
func (t *Table) best(net *roads.Network, starts []roads.Start, costs []tick.Tick) (best Option, found bool) {
	bestRank := int64(math.MaxInt64)
	for _, start := range starts {
		l := start.Link
		if t.Steps[l] == NoWay {
			continue
		}
		time := t.Left[l] + tick.Tick(int64(costs[l])*int64(start.LeftCm)/int64(net.Streets[l.Street()].LengthCm))
		rank := int64(time)
		if t.fallback != nil && t.fallback[l] {
			rank += int64(tick.Never)
		}
		if start.LeftCm == 0 {
			// A start on the next link is as quick but for rounding, and takes no room on this one.
			rank++
		}
		if rank < bestRank {
			best, bestRank, found = Option{start, time}, rank, true
		}
	}
	return best, found
}
