package routing

import (
	"slices"
	"sync"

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
	*Outlook
	// Edition counts the outlooks so far, and Bulletin every change of any view.
	Edition, Bulletin int32

	Drivers [1 + LiveGroups]*View
	Walkers *View

	// coming holds the plan's changes that are yet to be made.
	coming []roads.Change
	// reopened and unfilled are, by mode, what the views would be with every coming change, or with no shelter full.
	reopened, unfilled [2]*View

	announced      *View
	announcedGroup Group
	preparing      sync.WaitGroup
}

// NewAtlas returns the atlas for the start of a run.
func NewAtlas(t *town.Town) *Atlas {
	a := &Atlas{coming: t.Plan.Changes}
	a.adopt(newOutlook(t, t.Plan.Start, make([]bool, len(t.Destinations))))
	return a
}

// NextChange returns when the roads next change, or tick.Never.
func (a *Atlas) NextChange() tick.Tick {
	if len(a.coming) == 0 {
		return tick.Never
	}
	return a.coming[0].At
}

// Update makes the changes that are due by now and closes the given shelters. It reports whether there were any.
func (a *Atlas) Update(now tick.Tick, closing []town.DestinationID) bool {
	if a.NextChange() > now && len(closing) == 0 {
		return false
	}
	conditions, closed := a.Conditions, slices.Clone(a.closed)
	for _, d := range closing {
		closed[d] = true
	}
	if a.NextChange() <= now {
		conditions = roads.Conditions{Rules: slices.Clone(a.Rules), Queues: slices.Clone(a.Queues)}
	}
	for ; a.NextChange() <= now; a.coming = a.coming[1:] {
		change := a.coming[0]
		conditions.Rules[change.Link], conditions.Queues[change.Link] = change.Rules, change.Queue
	}
	a.adopt(newOutlook(a.town, conditions, closed))
	return true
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
		a.Drivers[group] = a.Drivers[Habitual].with(delays)
	}
	if a.announced != nil {
		a.announced = a.Drivers[Habitual].with(a.announced.delays)
	}

	a.reopened, a.unfilled = [2]*View{}, [2]*View{}
	if len(a.coming) > 0 {
		widest := roads.Conditions{Rules: roads.Widest(o.Rules, a.coming), Queues: o.Queues}
		a.reopened = viewsOf(newOutlook(o.town, widest, o.closed))
	}
	if slices.Contains(o.closed, true) {
		a.unfilled = viewsOf(newOutlook(o.town, o.Conditions, make([]bool, len(o.closed))))
	}
}

func viewsOf(o *Outlook) [2]*View {
	return [2]*View{newView(o, roads.Car), newView(o, roads.Foot)}
}

// Announce gives the delays that a group will follow from the next Publish. With prepare, the tables that the group
// uses now are derived in the background meanwhile.
func (a *Atlas) Announce(group Group, delays []Delay, prepare bool) {
	view, goals := a.Drivers[Habitual].with(delays), a.Drivers[group].goalsInUse()
	a.announced, a.announcedGroup = view, group
	if prepare && len(delays) > 0 {
		a.preparing.Go(func() {
			for _, goal := range goals {
				view.Table(goal)
			}
		})
	}
}

// Publish puts what was announced into force, and reports whether that changes anything.
func (a *Atlas) Publish() bool {
	view := a.announced
	a.announced = nil
	if view == nil || view == a.Drivers[a.announcedGroup] {
		return false
	}
	a.Drivers[a.announcedGroup] = view
	a.Bulletin++
	return true
}

// Close waits for work in the background.
func (a *Atlas) Close() { a.preparing.Wait() }

// WillReopen reports whether a coming change could give a way to safety from a doorstep.
func (a *Atlas) WillReopen(from roads.Doorstep, mode roads.Mode) bool {
	return leadsOut(a.reopened[mode], from)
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
	return a.reopened[roads.Car] != nil && a.reopened[roads.Car].Table(Nearest).Steps[state] != NoWay
}
