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
	citizens := s.reserve(c, drawn)
	buildings, households := c.Store.Table(s.building, 0), c.Store.Table(s.household, 0)
	c.Households = make([]ecs.Entity, len(drawn))
	var building ecs.Entity
	for i := range drawn {
		h := &drawn[i]
		if i == 0 || h.lot.Building != drawn[i-1].lot.Building {
			building = buildings.Create(uint64(h.lot.Building))
			c.Home.Get(c.Store, building).ID = h.lot.Building
			listOrders(c, building, &c.Town.Buildings[h.lot.Building])
		}
		c.Households[i] = households.Create(uint64(h.First))
		home := c.Home.Get(c.Store, building)
		h.Building, h.NextInBuilding, home.FirstHousehold = building, home.FirstHousehold, c.Households[i]
		s.addMembers(c, &h.Household, citizens[groupOf(&h.Household)])
		*c.HouseholdAt(h.Index) = h.Household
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
		if i == 0 || h.lot.Building != drawn[i-1].lot.Building {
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
