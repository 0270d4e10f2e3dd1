package state

import (
	"iter"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// SiteOf returns the entity of one of the cell's buildings.
func (c *Cell) SiteOf(building town.BuildingID) ecs.Entity {
	return c.Buildings[c.Town.Buildings[building].Slot]
}

// AddSpot makes a site by the road.
func (c *Cell) AddSpot(where roads.Doorstep) ecs.Entity {
	spot := c.Store.Table(c.SpotType, 0).Create(uint64(where.Street)<<32 | uint64(where.AlongCm))
	site := Site{Building: town.NoBuilding, Doorsteps: [2]roads.Doorstep{roads.NoDoorstep, where}}
	if c.Net.Streets[where.Street].IsDriven() {
		site.Doorsteps[roads.Car] = where
	}
	*c.Site.Get(c.Store, spot), c.Spots[where.Street] = site, append(c.Spots[where.Street], spot)
	return spot
}

// DoorstepsAt returns where trips from a site start, by mode.
func (c *Cell) DoorstepsAt(site ecs.Entity) [2]roads.Doorstep {
	s := c.Site.Get(c.Store, site)
	if s.Building != town.NoBuilding {
		return c.Town.Buildings[s.Building].Doorsteps
	}
	return s.Doorsteps
}

// ZoneAt returns the zone that a site is in.
func (c *Cell) ZoneAt(site ecs.Entity) town.ZoneID {
	s := c.Site.Get(c.Store, site)
	if s.Building != town.NoBuilding {
		return c.Town.Buildings[s.Building].Zone
	}
	return c.Town.StreetZones[s.Doorsteps[roads.Foot].Street]
}

// Location is a building, or else a point of a street.
type Location struct {
	Building town.BuildingID
	Where    roads.Doorstep
}

// InStreet returns the location of a doorstep.
func InStreet(where roads.Doorstep) Location { return Location{town.NoBuilding, where} }

// Locate returns where a site is.
func (c *Cell) Locate(site ecs.Entity) Location {
	s := c.Site.Get(c.Store, site)
	if s.Building != town.NoBuilding {
		return Location{s.Building, roads.NoDoorstep}
	}
	return InStreet(s.Doorsteps[roads.Foot])
}

// HouseholdsAt visits the households that are still at a site. It costs what the site holds.
// Each pointer is good until the next structural change.
func (c *Cell) HouseholdsAt(site ecs.Entity) iter.Seq[*Household] {
	return func(yield func(*Household) bool) {
		for e := c.Site.Get(c.Store, site).FirstHousehold; e != ecs.None; {
			h := c.Household.Get(c.Store, e)
			if e = h.NextAtSite; h.Stage != Gone && !yield(h) {
				return
			}
		}
	}
}

// IsMarked reports whether a site is a building whose mark has all the flags.
func (c *Cell) IsMarked(site ecs.Entity, flags city.DangerFlags) bool {
	mark := c.InDanger.Get(c.Store, site)
	return mark != nil && mark.Flags&flags == flags
}

// FlagWaiting sets or clears WaitingCitizens, on a site that is marked.
func (c *Cell) FlagWaiting(site ecs.Entity, waiting bool) {
	if mark := c.InDanger.Get(c.Store, site); mark != nil && waiting {
		mark.Flags |= city.WaitingCitizens
	} else if mark != nil {
		mark.Flags &^= city.WaitingCitizens
	}
}

// HarmAt returns when a hazard reaches a site, or tick.Never.
func (c *Cell) HarmAt(site ecs.Entity) tick.Tick {
	at := c.Locate(site)
	if at.Building != town.NoBuilding {
		return c.Town.Buildings[at.Building].Reached
	}
	first := tick.Never
	if warnings := c.Town.StreetWarnings; warnings != nil {
		for _, warning := range warnings[at.Where.Street] {
			first = min(first, warning.At)
		}
	}
	return first
}
