package populace

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// household is one that has been drawn but is no entity yet. Its People is those who are at its Place.
type household struct {
	state.Household
	lot *town.Lot
	// members is nil if they are the People from number firstMember on, and have no errands.
	members     []member
	firstMember town.PersonID
	// The first able of the whole household's people can leave unaided.
	able          uint16
	allCars, pets uint8
	wantsLift     bool
}

type member struct {
	outing
	id      town.PersonID
	goesOut bool
}

// drawHouseholds lists those who start in the cell, with neighbours near each other.
func drawHouseholds(c *state.Cell) []household {
	lots, count := lotsByPlace(c)
	drawn := make([]household, 0, count)
	for _, i := range lots {
		lot := &c.Town.Lots[i.lot]
		for n := range lot.Households {
			h := drawHousehold(c.Run, lot, lot.First+town.PersonID(n)*town.PersonID(lot.People))
			if c.Town.Scenario.DailyLife {
				h.sendOut(c.Run)
			}
			if h.People > 0 {
				drawn = append(drawn, h)
			}
			if helpless := uint16(lot.People) - h.able; helpless > 0 {
				drawn = append(drawn, h.patients(helpless))
			}
		}
	}
	drawn = addVisitors(c, drawn)
	if t := c.Town; t.Residents < t.People {
		// Lifts go by nearness in this list, so no group may come between other people.
		slices.SortStableFunc(drawn, func(a, b household) int {
			return cmp.Compare(t.Buildings[a.lot.Building].Group, t.Buildings[b.lot.Building].Group)
		})
	}
	for i := range drawn {
		drawn[i].Index = int32(i)
	}
	return drawn
}

type placedLot struct {
	place uint64
	lot   int32
}

func lotsByPlace(c *state.Cell) (lots []placedLot, households int) {
	t := c.Town
	lots = make([]placedLot, len(c.Casts[c.ID].Lots))
	// Short loops let the cache misses overlap.
	for i, lot := range c.Casts[c.ID].Lots {
		lots[i] = placedLot{uint64(t.Lots[lot].Building), lot}
		households += int(t.Lots[lot].Households)
	}
	places := make([]geo.Point, len(lots))
	for i, p := range lots {
		places[i] = t.Buildings[p.place].At
	}
	for i, at := range places {
		lots[i].place |= uint64(zOrder(at)) << 32
	}
	slices.SortFunc(lots, func(a, b placedLot) int {
		if a.place != b.place {
			return cmp.Compare(a.place, b.place)
		}
		return int(a.lot - b.lot)
	})
	return lots, households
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

// drawHousehold returns the able members of a household, all at home.
func drawHousehold(run *state.Run, lot *town.Lot, first town.PersonID) household {
	population, seed, id := &run.Town.Scenario.Population, run.Seed, uint32(first)
	h := household{lot: lot, firstMember: first, pets: uint8(lot.Pets), Household: state.Household{
		Partner: -1, First: first, Route: run.RouteIn(lot, first),
		Traits: state.Traits{Departed: tick.Never, Zone: town.NoZone},
	}}
	h.settle(run, lot.Building)
	count := func(from uint32, purpose draw.Purpose, share float64) (n int16) {
		for member := from; member < id+uint32(lot.People); member++ {
			if seed.Chance(member, purpose, share) {
				n++
			}
		}
		return n
	}
	helpless, cars := lot.NeedsHelp, lot.Cars
	if share := population.NeedsHelp; helpless == town.Drawn {
		if population.NeedsHelpInCare != nil && run.Town.Buildings[lot.Building].IsCare() {
			share = *population.NeedsHelpInCare
		}
		if group := run.Town.Group(run.Town.GroupOf(first)); group != nil && group.NeedsHelp != nil {
			share = *group.NeedsHelp
		}
		helpless = count(id, draw.NeedsHelp, share)
	}
	h.able = uint16(lot.People - helpless)
	if cars == town.Drawn && seed.Chance(id, draw.Carless, population.Carless) {
		cars, h.wantsLift = 0, seed.Chance(id, draw.Lift, population.Lift)
	} else if cars == town.Drawn {
		cars = 1 + count(id+1, draw.ExtraCar, run.Town.SecondCarShare)
	}
	const mostCars = 255
	h.allCars = uint8(min(uint16(cars), h.able, mostCars))
	h.People, h.Cars = h.able, h.allCars
	return h
}

func (h *household) settle(run *state.Run, place town.BuildingID) {
	h.Place, h.Response, h.Delay = place, run.ResponseAt(h.First, &run.Town.Buildings[place]), run.DelayAt(h.lot, h.First, place)
}

// patients returns the members who need help. They have the pets if nobody else is at home.
func (h household) patients(count uint16) household {
	if h.People > 0 {
		h.pets = 0
	}
	h.Marks, h.People, h.Cars, h.wantsLift = state.Helpless, count, 0, false
	h.members, h.firstMember = nil, h.First+town.PersonID(h.able)
	return h
}

// sendOut takes away the members who are out at the start. Those at home keep a car for each adult, up to their number.
func (h *household) sendOut(run *state.Run) {
	adults := 0
	for id := h.First; id < h.First+town.PersonID(h.able); id++ {
		if out, goesOut := outingOf(run, h, id); !out.isThere {
			h.members = append(h.members, member{out, id, goesOut})
			adults += int(state.Flag(run.CitizenOf(id, id == h.First).Age >= city.Adult))
		}
	}
	if h.People = uint16(len(h.members)); h.People < h.able {
		h.Cars = uint8(min(int(h.Cars), adults))
	}
}

func addVisitors(c *state.Cell, drawn []household) []household {
	residents := len(drawn)
	for _, id := range c.Casts[c.ID].Visitors {
		h := drawHousehold(c.Run, c.Town.LotOf(id), c.HouseholdOf(id))
		out, _ := outingOf(c.Run, &h, id)
		if last := len(drawn) - 1; last < residents || drawn[last].First != h.First || drawn[last].Place != out.Place {
			h.People, h.Cars, h.pets, h.wantsLift = 0, 0, 0, false
			h.settle(c.Run, out.Place)
			drawn = append(drawn, h)
		}
		together := &drawn[len(drawn)-1]
		together.members = append(together.members, member{out, id, true})
		together.People, together.Cars = together.People+1, together.Cars+uint8(state.Flag(out.Drives))
	}
	return drawn
}
