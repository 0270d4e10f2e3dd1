package populace

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/radix"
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
	// slot and zone are those of its Place. Looking them up again would miss the cache.
	slot int32
	zone town.ZoneID
	// The first able of the whole household's people can leave unaided.
	able          uint16
	allCars, pets uint8
	wantsLift     bool

	hasModsDelay, hasModsGoal bool
}

type member struct {
	outing
	id      town.PersonID
	goesOut bool
}

// drawHouseholds lists those who start in the cell and have yet to be made, with neighbours near each other.
// It reuses the memory of drawn.
func drawHouseholds(c *state.Cell, drawn []household) []household {
	lots, count := lotsByPlace(c)
	drawn = slices.Grow(drawn[:0], count)
	for at, i := range lots {
		if at%warmBatch == 0 {
			warm(c.Town, lots[at:min(at+warmBatch, len(lots))])
		}
		lot := &c.Town.Lots[uint32(i)]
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
	if !c.Populated {
		if drawn = addVisitors(c, drawn); c.Mods != nil {
			heedMods(c, drawn)
		}
	}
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

const warmBatch = 64

// warm reads some lots and their buildings, so that their cache misses overlap. Were it inlined, the reads would be
// dropped as unused.
//
//go:noinline
func warm(t *town.Town, lots []uint64) (sum int32) {
	for _, i := range lots {
		building := &t.Buildings[t.Lots[uint32(i)].Building]
		sum += building.At.Lon + building.Slot
	}
	return sum
}

// lotsByPlace orders the lots that are yet to be made by position, then building, then number. The result's low halves
// index Town.Lots.
func lotsByPlace(c *state.Cell) (lots []uint64, households int) {
	t, unmade := c.Town, c.Casts[c.ID].Lots[c.MadeLots:]
	lots = make([]uint64, len(unmade))
	// Short loops let the cache misses overlap.
	for i, lot := range unmade {
		lots[i] = uint64(t.Lots[lot].Building)
		households += int(t.Lots[lot].Households)
	}
	for i, building := range lots {
		lots[i] = uint64(zOrder(t.Buildings[building].At))<<32 | uint64(unmade[i])
	}
	radix.Sort(lots)
	byBuilding := func(a, b uint64) int { return cmp.Compare(t.Lots[uint32(a)].Building, t.Lots[uint32(b)].Building) }
	radix.EachTie(lots, func(tie []uint64) { slices.SortStableFunc(tie, byBuilding) })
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
	building := &run.Town.Buildings[place]
	h.Place, h.slot, h.zone, h.Response = place, building.Slot, building.Zone, run.ResponseAt(h.First, building)
	h.Delay = run.DelayAt(h.lot, h.First, place)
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

// sendOut takes away the members who are out at the start, with their cars.
func (h *household) sendOut(run *state.Run) {
	for id := h.First; id < h.First+town.PersonID(h.able); id++ {
		out, goesOut := outingOf(run, h, id)
		if !out.isThere {
			h.members = append(h.members, member{out, id, goesOut})
		} else if out.Drives {
			h.Cars--
		}
	}
	if h.People = uint16(len(h.members)); h.allCars > 0 && h.Cars == 0 {
		h.wantsLift = getsLift(run, h.First)
	}
}

// getsLift gives those who are away from their household's cars the same chance of a lift as those who have none.
func getsLift(run *state.Run, id town.PersonID) bool {
	return run.Seed.Chance(uint32(id), draw.Lift, run.Town.Scenario.Population.Lift)
}

// addVisitors lists those who are out at the start place by place, so that colleagues can give each other lifts.
func addVisitors(c *state.Cell, drawn []household) []household {
	var visitors []household
	for _, id := range c.Casts[c.ID].Visitors {
		h := drawHousehold(c.Run, c.Town.LotOf(id), c.HouseholdOf(id))
		out, _ := outingOf(c.Run, &h, id)
		h.settle(c.Run, out.Place)
		h.members, h.People, h.Cars, h.pets = []member{{out, id, true}}, 1, uint8(state.Flag(out.Drives)), 0
		h.wantsLift = !out.Drives && !c.Town.Buildings[out.Place].IsInstitution() && getsLift(c.Run, id)
		visitors = append(visitors, h)
	}
	slices.SortStableFunc(visitors, func(a, b household) int {
		at, other := c.Town.Buildings[a.Place].At, c.Town.Buildings[b.Place].At
		return cmp.Or(cmp.Compare(zOrder(at), zOrder(other)), cmp.Compare(a.Place, b.Place))
	})
	for i, h := range visitors {
		if i == 0 || h.First != visitors[i-1].First || h.Place != visitors[i-1].Place {
			drawn = append(drawn, h)
			continue
		}
		together := &drawn[len(drawn)-1]
		together.members, together.People = append(together.members, h.members...), together.People+1
		together.Cars += h.Cars
		together.wantsLift = together.wantsLift && together.Cars == 0
	}
	return drawn
}
