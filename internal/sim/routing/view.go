package routing

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Delay is how much longer than usual a link takes.
type Delay struct {
	Link  roads.LinkID
	Extra tick.Tick
}

// View is the roads as one group of travellers sees them. It is safe for concurrent use.
type View struct {
	outlook *Outlook
	mode    roads.Mode
	// A view with delays is derived from the usual one, which has none.
	delays []Delay
	usual  *View
	costs  func() []tick.Tick
	// tables is indexed by goal.
	tables []lazyTable
}

type lazyTable struct {
	once  sync.Once
	table atomic.Pointer[Table]
}

func newView(o *Outlook, mode roads.Mode) *View {
	goals := int(firstNamed) + len(o.town.Destinations)
	return &View{outlook: o, mode: mode, costs: o.costs[mode], tables: make([]lazyTable, goals)}
}

// with returns the view of those who also know of some delays.
func (v *View) with(delays []Delay) *View {
	if len(delays) == 0 {
		return v
	}
	delayed := newView(v.outlook, v.mode)
	delayed.delays, delayed.usual = delays, v
	delayed.costs = sync.OnceValue(func() []tick.Tick {
		costs := slices.Clone(v.costs())
		for _, delay := range delays {
			costs[delay.Link] = min(costs[delay.Link]+delay.Extra, tick.Longest)
		}
		return costs
	})
	return delayed
}

// Table returns the table for a goal.
func (v *View) Table(goal Goal) *Table {
	if table := v.tables[goal].table.Load(); table != nil {
		return table
	}
	return v.derive(goal)
}

func (v *View) derive(goal Goal) *Table {
	lazy, o := &v.tables[goal], v.outlook
	lazy.once.Do(func() {
		s := search{net: o.town.Net, graph: o.graphs[v.mode](), costs: v.costs()}
		if v.usual == nil {
			lazy.table.Store(s.derive(o.town.Destinations, v.mode, o.choices(goal)))
		} else {
			lazy.table.Store(s.amend(v.usual.Table(goal), v.usual.costs()))
		}
	})
	return lazy.table.Load()
}

// Leave returns the quickest way to a goal from a doorstep, which may be roads.NoDoorstep.
func (v *View) Leave(from roads.Doorstep, goal Goal) (Option, bool) {
	return v.leave(from, goal, false)
}

// Escape is Leave for those who are in the street already. They may go to the end of it even if it is closed.
func (v *View) Escape(from roads.Doorstep, goal Goal) (Option, bool) {
	return v.leave(from, goal, true)
}

func (v *View) leave(from roads.Doorstep, goal Goal, inStreet bool) (Option, bool) {
	if from == roads.NoDoorstep {
		return Option{}, false
	}
	var buffer [8]roads.Start
	net, rules := v.outlook.town.Net, v.outlook.Rules
	starts := net.Starts(buffer[:0], from, v.mode, rules)
	if _, onJunction := net.JunctionAt(from); !inStreet || onJunction {
		starts = slices.DeleteFunc(starts, func(s roads.Start) bool { return !rules[s.Link].Admits(v.mode) })
	}
	return v.Table(goal).best(net, starts, v.costs())
}

// goalsInUse lists the goals whose tables have been derived.
func (v *View) goalsInUse() []Goal {
	var goals []Goal
	for goal := range v.tables {
		if v.tables[goal].table.Load() != nil {
			goals = append(goals, Goal(goal))
		}
	}
	return goals
}
