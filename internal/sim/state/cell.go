// Package state is what a cell's systems share, so that they need not import each other.
//
// Glossary:
//
//	party      members of one household who travel together
//	traveller  the parties in one car, or walking as one group
//	driveway   the queue of cars that wait to join a link from the buildings along it
//	ledger     a cell's record of what has happened in it
package state

import (
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Run is what all cells read. Nothing in it changes during a beat.
type Run struct {
	Town  *town.Town
	Net   *roads.Network
	Atlas *routing.Atlas
	Seed  draw.Seed
	Components
	// Duration is the last time at which anything happens.
	Duration tick.Tick
}

// Post carries a cell's messages.
type Post interface {
	// Send delivers at once within the cell, and at the next beat to any other.
	Send(to roads.CellID, m Message)
}

// Cell is the state that a cell's systems share.
type Cell struct {
	*Run
	Post
	ID     roads.CellID
	Ground *roads.Cell
	// The beat being stepped runs from Now up to, but not including, End.
	Now, End tick.Tick

	Store *ecs.Store
	// Modifications plays at the modification barrier, and EndOfFrame at the end of the frame.
	Modifications, EndOfFrame *ecs.Commands
	// Populated is set once the cell's people have been made.
	Populated  bool
	Households []ecs.Entity
	// Orders holds those yet to come, in order of time.
	Orders []Order
	// UnseenGroups has a bit for each update group that the evacuate system has not visited since the last order.
	UnseenGroups uint16
	// Departures holds a timer for each household that is preparing, by its index.
	Departures timers.Agenda

	Ledger Ledger
}

// Order reaches one building at one time.
type Order struct {
	Building ecs.Entity
	At       tick.Tick
	Zone     town.ZoneID
	// Nearby marks the order of a zone that the building is not in.
	Nearby bool
}

// NewCell returns a cell with nobody in it.
func NewCell(run *Run, id roads.CellID, post Post) *Cell {
	store := ecs.NewStore(run.Registry)
	return &Cell{
		Run: run, Post: post, ID: id, Ground: &run.Net.Cells[id],
		Store: store, Modifications: ecs.NewCommands(store), EndOfFrame: ecs.NewCommands(store),
	}
}

// HouseholdAt returns a household by its index.
func (c *Cell) HouseholdAt(index int32) *Household {
	return c.Household.Get(c.Store, c.Households[index])
}

// HomeOf returns the town's record of a household's building.
func (c *Cell) HomeOf(h *Household) *town.Building { return &c.Town.Buildings[h.Place] }

// Lookahead is how long before a trip starts it is planned. One beat takes the party to the cell where it joins the
// road, and one more lets a car near the end of a border be passed on in time.
const Lookahead = 2 * tick.PerBeat

// Prepare sets a household to leave at its time, or at once if that has passed.
func (c *Cell) Prepare(h *Household) {
	h.Stage, h.Leaves = Preparing, max(h.Leaves, c.Now)
	if !h.GetsLift() && h.Leaves <= c.Duration {
		c.Departures.Push(timers.New(max(h.Leaves-Lookahead, c.Now), uint32(h.Index)))
	}
}

// Encode writes what the cell holds besides its entities, for the state hash.
func (c *Cell) Encode(e *Encoder) {
	e.Put(Flag(c.Populated), int32(c.UnseenGroups), int32(len(c.Orders)), int32(c.Departures.Len()))
	for timer := range c.Departures.All {
		e.PutWide(int64(timer))
	}
	c.Ledger.encode(e)
}
