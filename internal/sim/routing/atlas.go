package routing

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/clearway-sim/clearway/engine/pacing"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Group is a set of drivers who know the same about delays.
type Group uint8

const (
	// Habitual drivers know of closures but not of delays.
	Habitual Group = 0
	// LiveGroups is the number of groups, numbered from 1, that follow delays.
	LiveGroups = 4
)

// Route says which table a party follows.
type Route struct {
	Goal  Goal
	Group Group
}

// Atlas holds the views in force. Cells read it during a beat, and it changes only between beats.
type Atlas struct {
	// Background, if set, limits the work that is done ahead of need.
	Background *pacing.Group

	*Outlook
	// Hope is the outlook with every road open that is due to reopen or be cleared.
	Hope *Outlook
	// Edition counts the outlooks so far, and Bulletin every change of any view.
	Edition, Bulletin int32

	Drivers [1 + LiveGroups]*View
	Walkers *View

	course course
	// hopeful and unfilled are, by mode, the views of Hope and with no shelter full. They are nil if no different.
	hopeful, unfilled [2]*View
	nextOpening       tick.Tick

	announced      *View
	announcedGroup Group
	// spent, unless nil, is a view with delays that nobody reads any more. The next takes its memory.
	spent     *View
	preparing sync.WaitGroup
	scratch   sync.Pool
}

// NewAtlas returns the atlas for the start of a run.
func NewAtlas(t *town.Town) *Atlas {
	a := &Atlas{course: newCourse(t)}
	a.adopt(newOutlook(t, nil, a.course.conditions(), a.course.closedShelters(true)))
	return a
}

// NextChange returns when the roads next change by plan or hazard, or tick.Never.
func (a *Atlas) NextChange() tick.Tick { return a.course.next() }

// NextOpening returns when a road that is closed to cars is next due to open, or tick.Never.
func (a *Atlas) NextOpening() tick.Tick { return a.nextOpening }

// Debris returns the streets that are blocked and not beyond a crew's reach, in order.
func (a *Atlas) Debris() []roads.StreetID { return a.course.clearable() }

// Update makes the changes that are due by now, and takes the cells' news. It reports whether anything has changed.
func (a *Atlas) Update(now tick.Tick, news []News) bool {
	if a.NextChange() > now && len(news) == 0 {
		return false
	}
	conditions := a.Conditions
	if a.course.advance(now, news) {
		conditions = a.course.conditions()
	}
	a.adopt(newOutlook(a.town, a.Outlook, conditions, a.course.closedShelters(true)))
	return true
}

// Amend takes up a town that a command has made from the atlas's own.
func (a *Atlas) Amend(t *town.Town) {
	a.course.amend(t)
	a.adopt(newOutlook(t, nil, a.course.conditions(), a.course.closedShelters(true)))
}

func (a *Atlas) adopt(o *Outlook) {
	a.Outlook = o
	a.Edition++
	a.Bulletin++
	a.Drivers[Habitual], a.Walkers = newView(o, roads.Car), newView(o, roads.Foot)
	for group := 1; group < len(a.Drivers); group++ {
		var delays []Delay
		if a.Drivers[group] != nil {
			delays = a.Drivers[group].delays
		}
		a.Drivers[group] = a.Drivers[Habitual].with(delays, nil)
	}
	if a.announced != nil {
		a.announced = a.Drivers[Habitual].with(a.announced.delays, nil)
	}

	a.Hope, a.hopeful, a.unfilled, a.nextOpening = o, [2]*View{}, [2]*View{}, a.course.nextOpening()
	if rules, better := a.course.hope(o.Rules); better {
		a.Hope = newOutlook(o.town, o, roads.Conditions{Rules: rules, Queues: o.Queues}, o.closed)
		a.hopeful = viewsOf(a.Hope)
	}
	if lost := a.course.closedShelters(false); !slices.Equal(lost, o.closed) {
		a.unfilled = viewsOf(newOutlook(o.town, o, o.Conditions, lost))
	}
}

func viewsOf(o *Outlook) [2]*View { return [2]*View{newView(o, roads.Car), newView(o, roads.Foot)} }

// Announce gives the delays that a group will follow from the next Publish, and keeps a copy of them. With prepare, the
// tables that the group uses now are derived in the background meanwhile.
func (a *Atlas) Announce(group Group, delays []Delay, prepare bool) {
	view := a.Drivers[Habitual].with(delays, a.spent)
	a.announced, a.announcedGroup = view, group
	if len(delays) == 0 {
		return
	}
	a.spent = nil
	if prepare {
		a.prepare(view, a.Drivers[group])
	}
}

// prepare derives in the background those of a view's tables that another has.
func (a *Atlas) prepare(view, like *View) {
	p := view.preparation
	if p == nil {
		p = &preparation{}
		p.run = func() {
			defer a.preparing.Done()
			for _, goal := range p.goals {
				a.Background.Do(func() { view.Table(goal) })
			}
			p.isUnderWay.Store(false)
		}
		view.preparation = p
	}
	p.goals = like.appendGoalsInUse(p.goals[:0])
	p.isUnderWay.Store(true)
	a.preparing.Add(1)
	go p.run()
}

// preparation stays with a view's memory, so that starting it again allocates nothing.
type preparation struct {
	goals      []Goal
	run        func()
	isUnderWay atomic.Bool
}

// Publish puts what was announced into force, and reports whether that changes anything.
func (a *Atlas) Publish() bool {
	view := a.announced
	a.announced = nil
	if view == nil || view == a.Drivers[a.announcedGroup] {
		return false
	}
	old := a.Drivers[a.announcedGroup]
	if old.usual != nil && (old.preparation == nil || !old.preparation.isUnderWay.Load()) {
		a.spent = old
	}
	a.Drivers[a.announcedGroup] = view
	a.Bulletin++
	return true
}

// Close waits for work in the background.
func (a *Atlas) Close() { a.preparing.Wait() }

// WillReopen reports whether a coming change could give a way to safety from a doorstep.
func (a *Atlas) WillReopen(from roads.Doorstep, mode roads.Mode) bool {
	return leadsOut(a.hopeful[mode], from)
}

// LeadsToFullShelter reports whether there would be a way to safety from a doorstep if no shelter were full.
func (a *Atlas) LeadsToFullShelter(from roads.Doorstep, mode roads.Mode) bool {
	return leadsOut(a.unfilled[mode], from)
}

func leadsOut(v *View, from roads.Doorstep) bool {
	if v == nil {
		return false
	}
	_, found := v.Leave(from, Nearest)
	return found
}

// WillReopenBeyond is WillReopen for a car at the end of a link, which must keep to the turns.
func (a *Atlas) WillReopenBeyond(state roads.State) bool {
	return a.hopeful[roads.Car] != nil && a.hopeful[roads.Car].Table(Nearest).Steps[state] != NoWay
}
