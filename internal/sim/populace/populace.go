// Package populace makes a cell's buildings, households, citizens and pets when its first order comes.
package populace

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// System holds the archetypes of a run.
type System struct {
	building, household, citizen, patient, pet *ecs.Archetype
}

// New returns the system for a run.
func New(c state.Components) *System {
	citizen := []ecs.AnyComponent{c.Citizen, c.Member, c.CurrentBuilding, c.TripNeeded}
	return &System{
		building:  c.Registry.Archetype(c.Building, c.Home),
		household: c.Registry.Archetype(c.Household),
		citizen:   c.Registry.Archetype(citizen...),
		patient:   c.Registry.Archetype(append(citizen, c.HealthProblem)...),
		pet:       c.Registry.Archetype(c.Pet, c.Member, c.CurrentBuilding),
	}
}

// Next returns when the cell needs its people.
func Next(c *state.Cell) tick.Tick {
	if c.Populated {
		return tick.Never
	}
	return c.Town.Cells[c.ID].FirstOrder
}

// Run makes the cell's people.
func (s *System) Run(c *state.Cell) {
	c.Populated = true
	drawn := drawHouseholds(c)
	arrangeLifts(c, drawn)
	order := numberByDeparture(drawn)
	citizens := s.reserve(c, drawn)
	s.addBuildings(c, drawn)
	households := c.Store.Table(s.household, 0)
	c.Households = make([]ecs.Entity, len(drawn))
	for _, i := range slices.Backward(order) {
		h := &drawn[uint32(i)].Household
		c.Households[h.Index] = households.Create(uint64(h.First))
		home := c.Home.Get(c.Store, h.Building)
		h.NextInBuilding, home.FirstHousehold = home.FirstHousehold, c.Households[h.Index]
		s.addMembers(c, h, citizens[groupOf(h)])
		*c.HouseholdAt(h.Index) = *h
	}
}

// numberByDeparture numbers the households in the order that they leave. Made in the reverse of that order, they
// leave from the ends of their tables, which stay in the cache. The result's low halves index drawn.
func numberByDeparture(drawn []household) []uint64 {
	order := make([]uint64, len(drawn))
	for i := range drawn {
		order[i] = uint64(drawn[i].Leaves)<<32 | uint64(i)
	}
	slices.Sort(order)
	for index, i := range order {
		drawn[uint32(i)].Index = int32(index)
	}
	for i := range drawn {
		if h := &drawn[i]; h.Partner >= 0 {
			h.Partner = drawn[h.Partner].Index
		}
	}
	return order
}

func (s *System) addBuildings(c *state.Cell, drawn []household) {
	buildings := c.Store.Table(s.building, 0)
	var building ecs.Entity
	for i := range drawn {
		h := &drawn[i]
		if i == 0 || h.Place != drawn[i-1].Place {
			building = buildings.Create(uint64(h.Place))
			c.Home.Get(c.Store, building).ID = h.Place
			listOrders(c, building, c.HomeOf(&h.Household))
		}
		h.Building = building
	}
	slices.SortStableFunc(c.Orders, func(a, b state.Order) int { return cmp.Compare(a.At, b.At) })
}

// groupOf keeps a household, and one that it gives a lift, in one update group, so that they are seen together.
func groupOf(h *state.Household) uint8 {
	index := h.Index
	if h.GetsLift() {
		index = h.Partner
	}
	return uint8(index % cadence.CitizenUpdateGroupCount)
}

func (s *System) reserve(c *state.Cell, drawn []household) (citizens [cadence.CitizenUpdateGroupCount]*ecs.Table) {
	var able [cadence.CitizenUpdateGroupCount]int
	entities, buildings := len(drawn), 0
	for i := range drawn {
		h := &drawn[i]
		able[groupOf(&h.Household)] += int(h.Able)
		entities += int(h.People) + int(h.Pets)
		if i == 0 || h.Place != drawn[i-1].Place {
			buildings++
		}
	}
	c.Store.Reserve(entities + buildings)
	c.Store.Table(s.building, 0).Reserve(buildings)
	c.Store.Table(s.household, 0).Reserve(len(drawn))
	c.Orders = make([]state.Order, 0, buildings)
	for group, count := range able {
		citizens[group] = c.Store.Table(s.citizen, uint8(group))
		citizens[group].Reserve(count)
	}
	return citizens
}

func (s *System) addMembers(c *state.Cell, h *state.Household, able *ecs.Table) {
	add := func(table *ecs.Table, id uint64) int {
		member, row := table.Create(id), table.Len()-1
		c.Member.Column(table)[row] = state.Member{Household: c.Households[h.Index], Next: h.FirstMember}
		c.CurrentBuilding.Column(table)[row] = city.CurrentBuilding{Building: h.Building}
		h.FirstMember = member
		return row
	}
	for i := range h.People {
		table, id := able, h.First+town.PersonID(i)
		if i >= h.Able {
			table = c.Store.Table(s.patient, able.Group())
		}
		row := add(table, uint64(id))
		c.Citizen.Column(table)[row] = c.CitizenOf(id, i == 0)
	}
	for i := range h.Pets {
		add(c.Store.Table(s.pet, able.Group()), uint64(i+1)<<32|uint64(h.First))
	}
}

func listOrders(c *state.Cell, building ecs.Entity, home *town.Building) {
	if zone := home.Zone; zone != town.NoZone {
		c.Orders = append(c.Orders, state.Order{Building: building, At: c.Town.Zones[zone].Order, Zone: zone})
	}
	if zone := home.ShadowOf; zone != town.NoZone {
		c.Orders = append(c.Orders, state.Order{Building: building, At: c.Town.Zones[zone].Order, Zone: zone, Nearby: true})
	}
}
