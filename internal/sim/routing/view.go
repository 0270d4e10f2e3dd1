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
	// tables is indexed by goal.
	tables  []lazyTable
	outlook *Outlook
	mode    roads.Mode

	// A view with delays is derived from the usual one, which has none.
	usual        *View
	delays       []Delay
	costsOnce    sync.Once
	delayedCosts []tick.Tick
	preparation  *preparation
}

type lazyTable struct {
	isReady atomic.Bool
	once    sync.Once
	Table
}

func newView(o *Outlook, mode roads.Mode) *View {
	return &View{outlook: o, mode: mode, tables: make([]lazyTable, int(firstNamed)+len(o.town.Destinations))}
}

// with returns the view of those who also know of some delays. It takes the memory of a spent view, unless that is nil.
func (v *View) with(delays []Delay, spent *View) *View {
	if len(delays) == 0 {
		return v
	}
	if spent == nil || len(spent.tables) != len(v.tables) {
		spent = newView(v.outlook, v.mode)
	}
	for goal := range spent.tables {
		lazy := &spent.tables[goal]
		*lazy = lazyTable{Table: lazy.Table}
	}
	*spent = View{
		tables: spent.tables, outlook: v.outlook, mode: v.mode, usual: v,
		delays: append(spent.delays[:0], delays...), delayedCosts: spent.delayedCosts, preparation: spent.preparation,
	}
	return spent
}

// costs returns the time that each link takes.
func (v *View) costs() []tick.Tick {
	if v.usual == nil {
		return v.outlook.costs[v.mode]()
	}
	v.costsOnce.Do(func() {
		v.delayedCosts = append(v.delayedCosts[:0], v.usual.costs()...)
		for _, delay := range v.delays {
			v.delayedCosts[delay.Link] = min(v.delayedCosts[delay.Link]+delay.Extra, tick.Longest)
		}
	})
	return v.delayedCosts
}

// Table returns the table for a goal. With delays, it is good until the group's view is next replaced.
func (v *View) Table(goal Goal) *Table {
	lazy := &v.tables[goal]
	if !lazy.isReady.Load() {
		v.derive(goal)
	}
	return &lazy.Table
}

func (v *View) derive(goal Goal) {
	lazy, o := &v.tables[goal], v.outlook
	lazy.once.Do(func() {
		s := o.searches.borrow(&lazy.Table, o.town.Net, o.graphs[v.mode](), v.costs())
		if v.usual == nil {
			s.derive(o.town.Destinations, v.mode, o.choices(goal))
		} else {
			s.amend(v.usual.Table(goal), v.delays)
		}
		o.searches.release(s)
		lazy.isReady.Store(true)
	})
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

// appendGoalsInUse adds those whose tables have been derived.
func (v *View) appendGoalsInUse(goals []Goal) []Goal {
	for goal := range v.tables {
		if v.tables[goal].isReady.Load() {
			goals = append(goals, Goal(goal))
		}
	}
	return goals
}
