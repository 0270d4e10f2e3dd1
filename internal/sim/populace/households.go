package populace

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// household is one that has been drawn but is no entity yet.
type household struct {
	state.Household
	lot       *town.Lot
	wantsLift bool
}

// drawHouseholds lists the cell's households building by building, with neighbours near each other.
func drawHouseholds(c *state.Cell) []household {
	type placed struct {
		place uint64
		lot   int32
	}
	t := c.Town
	lots, count := make([]placed, len(t.Cells[c.ID].Lots)), 0
	// Short loops let the cache misses overlap.
	for i, lot := range t.Cells[c.ID].Lots {
		lots[i] = placed{uint64(t.Lots[lot].Building), lot}
		count += int(t.Lots[lot].Households)
	}
	places := make([]geo.Point, len(lots))
	for i, p := range lots {
		places[i] = t.Buildings[p.place].At
	}
	for i, at := range places {
		lots[i].place |= uint64(zOrder(at)) << 32
	}
	slices.SortFunc(lots, func(a, b placed) int {
		if a.place != b.place {
			return cmp.Compare(a.place, b.place)
		}
		return int(a.lot - b.lot)
	})
	drawn := make([]household, 0, count)
	for _, p := range lots {
		lot := &t.Lots[p.lot]
		for i := range lot.Households {
			h := drawHousehold(c.Run, lot, lot.First+town.PersonID(i)*town.PersonID(lot.People))
			h.Index = int32(len(drawn))
			drawn = append(drawn, h)
		}
	}
	return drawn
}

// zOrder interleaves the bits of a position, at about 5 m and repeating every 3 degrees.
func zOrder(p geo.Point) uint32 {
	spread := func(units int32) uint32 {
		x := uint32(units) >> 9 & 0xffff
		x = (x | x<<8) & 0x00ff00ff
		x = (x | x<<4) & 0x0f0f0f0f
		x = (x | x<<2) & 0x33333333
		return (x | x<<1) & 0x55555555
	}
	return spread(p.Lon) | spread(p.Lat)<<1
}

func drawHousehold(run *state.Run, lot *town.Lot, first town.PersonID) household {
	s, seed, id := run.Town.Scenario, run.Seed, uint32(first)
	h := household{lot: lot, Household: state.Household{
		Partner: -1, First: first, Place: lot.Building, People: uint16(lot.People), Pets: uint8(lot.Pets),
		Leaves: lot.Delay, Response: drawResponse(run, &run.Town.Buildings[lot.Building], id),
	}}
	if h.Leaves == town.Drawn {
		h.Leaves = tick.FromSeconds(s.Response.Departure.DelayS(seed.Share(id, draw.Departure)))
	}
	count := func(from uint32, purpose draw.Purpose, share float64) (n int16) {
		for member := from; member < id+uint32(h.People); member++ {
			if seed.Chance(member, purpose, share) {
				n++
			}
		}
		return n
	}
	helpless, cars := lot.NeedsHelp, lot.Cars
	if helpless == town.Drawn {
		helpless = count(id, draw.NeedsHelp, s.Population.NeedsHelp)
	}
	h.Able = h.People - uint16(helpless)
	if cars == town.Drawn && seed.Chance(id, draw.Carless, s.Population.Carless) {
		cars, h.wantsLift = 0, seed.Chance(id, draw.Lift, s.Population.Lift)
	} else if cars == town.Drawn {
		cars = 1 + count(id+1, draw.ExtraCar, run.Town.SecondCarShare)
	}
	const mostCars = 255
	h.Cars = uint8(min(uint16(cars), h.Able, mostCars))

	h.Route.Goal = routing.Exits
	if lot.Destination != town.NoDestination {
		h.Route.Goal = routing.Named(lot.Destination)
	} else if len(s.Shelters) > 0 && seed.Chance(id, draw.ToShelter, s.Response.ToShelter) {
		h.Route.Goal = routing.Shelters
	}
	if seed.Chance(id, draw.Reroute, s.Traffic.Reroute) {
		h.Route.Group = 1 + routing.Group(seed.Bits(id, draw.Reroute)%routing.LiveGroups)
	}
	return h
}

func drawResponse(run *state.Run, home *town.Building, id uint32) state.Response {
	if home.Zone != town.NoZone {
		zone := &run.Town.Zones[home.Zone]
		complies := run.Seed.Chance(id, draw.Compliance, zone.Compliance)
		if complies && !zone.StayIndoors {
			return state.Obeys
		}
		if complies {
			return state.Stays
		}
	}
	if home.ShadowOf != town.NoZone && run.Seed.Chance(id, draw.Shadow, run.Town.Scenario.Response.Shadow.Share) {
		return state.Follows
	}
	return state.Stays
}
