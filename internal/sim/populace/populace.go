// Package populace makes a cell's buildings, households, citizens and pets when they are first needed.
package populace

import (
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/radix"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// FirstNeeded returns when a cell first needs its people.
func FirstNeeded(run *state.Run, id roads.CellID) tick.Tick {
	cell := &run.Town.Cells[id]
	first := min(cell.FirstStrike, run.Casts[id].FirstErrand)
	for _, zone := range cell.Zones {
		if first = min(first, run.Orders[zone]); run.Town.Zones[zone].Early > 0 {
			first = min(first, run.FirstOrder)
		}
	}
	return first
}

// Next returns when the cell needs its people, or tick.Never once it has them.
func Next(c *state.Cell) tick.Tick {
	if c.Populated {
		return tick.Never
	}
	return FirstNeeded(c.Run, c.ID)
}

// Run makes the cell's people, unless it has them.
func Run(c *state.Cell) {
	if !c.Populated {
		Extend(c)
	}
}

// Most cells make their people in the same beat, so one list serves many.
var spareLists = sync.Pool{New: func() any { return new([]household) }}

// Extend makes those of the cell's buildings and people that it lacks.
func Extend(c *state.Cell) {
	spare := spareLists.Get().(*[]household)
	defer spareLists.Put(spare)
	*spare = drawHouseholds(c, *spare)
	drawn := *spare
	c.Populated, c.MadeLots = true, int32(len(c.Casts[c.ID].Lots))
	arrangeLifts(c, drawn)
	order := numberByDeparture(drawn, int32(len(c.Households)))
	reserve(c, drawn)
	addBuildings(c, drawn, order)
	c.Households = append(c.Households, make([]ecs.Entity, len(drawn))...)
	for _, i := range slices.Backward(order) {
		addHousehold(c, &drawn[uint32(i)])
	}
}

// numberByDeparture numbers the households in the order that they leave. Made in the reverse of that order, they
// leave from the ends of their tables, which stay in the cache. The result's low halves index drawn.
func numberByDeparture(drawn []household, first int32) []uint64 {
	order := make([]uint64, len(drawn))
	for i := range drawn {
		order[i] = uint64(drawn[i].Delay)<<32 | uint64(i)
	}
	radix.Sort(order)
	for index, i := range order {
		drawn[uint32(i)].Index = first + int32(index)
	}
	for i := range drawn {
		if h := &drawn[i]; h.Partner >= 0 {
			h.Partner = drawn[h.Partner].Index
		}
	}
	return order
}

func reserve(c *state.Cell, drawn []household) {
	var able [cadence.CitizenUpdateGroupCount]int
	buildings := len(c.Town.Cells[c.ID].Buildings) - len(c.Buildings)
	entities := len(drawn) + buildings
	for i := range drawn {
		able[drawn[i].Group()] += int(drawn[i].People)
		entities += int(drawn[i].People) + int(drawn[i].pets)
	}
	c.Store.Reserve(entities)
	c.Store.Table(c.HouseholdType, 0).Reserve(len(drawn))
	for group, count := range able {
		c.Store.Table(c.CitizenTypes[state.Indoors][0], uint8(group)).Reserve(count)
	}
}

// addBuildings makes those whose order comes in this beat with their mark, which the danger system then fills in.
// That saves moving each from one table to another. They come in the same order as their households, to be near them.
func addBuildings(c *state.Cell, drawn []household, order []uint64) {
	listed := c.Town.Cells[c.ID].Buildings[len(c.Buildings):]
	tables := [2]*ecs.Table{c.Store.Table(c.BuildingType, 0), c.Store.Table(c.MarkedType, 0)}
	kindOf := func(zone town.ZoneID) int32 {
		return state.Flag(zone != town.NoZone && c.Orders[zone] < c.End && !c.Town.Scenario.DailyLife)
	}
	var counts [2]int
	for _, id := range listed {
		counts[kindOf(c.Town.Buildings[id].Zone)]++
	}
	tables[0].Reserve(counts[0])
	tables[1].Reserve(counts[1])
	c.Buildings = append(c.Buildings, make([]ecs.Entity, len(listed))...)
	add := func(id town.BuildingID, slot int32, zone town.ZoneID) {
		table := tables[kindOf(zone)]
		c.Buildings[slot] = table.Create(uint64(id))
		c.Site.Column(table)[table.Len()-1].Building = id
	}
	for _, i := range slices.Backward(order) {
		if h := &drawn[uint32(i)]; c.Buildings[h.slot] == ecs.None {
			add(h.Place, h.slot, h.zone)
		}
	}
	for i, id := range listed {
		if slot := len(c.Buildings) - len(listed) + i; c.Buildings[slot] == ecs.None {
			add(id, int32(slot), c.Town.Buildings[id].Zone)
		}
	}
}

func addHousehold(c *state.Cell, drawn *household) {
	h := c.AddHousehold(drawn.Household, c.Buildings[drawn.slot])
	c.AddPets(h, drawn.pets, state.Indoors)
	for i := town.PersonID(drawn.People); i > 0 && drawn.members == nil; i-- {
		c.AddCitizen(h, drawn.firstMember+i-1, state.Indoors)
	}
	for _, m := range slices.Backward(drawn.members) {
		switch citizen := c.AddCitizen(h, m.id, state.Indoors); {
		case m.isThere:
			c.Occupy(citizen, m.Errand, drawn.lot.Building)
		case m.goesOut:
			c.Plan(citizen, m.Errand)
		}
	}
}
