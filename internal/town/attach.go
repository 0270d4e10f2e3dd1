package town

import (
	"math"
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
	"github.com/clearway-sim/clearway/internal/parallel"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// AttachWithinM is how far a home may be from the way that its people start on.
const AttachWithinM = 250

// attacher finds buildings' doorsteps.
type attacher struct {
	*builder
	// nearHomes need hold only the streets that a building to be listed could be attached to.
	nearHomes, anywhere func() *roads.Locator
	// leadsOut marks, by mode, the streets that lead to safety.
	leadsOut [2][]bool
	// unlocked marks those that would, by some mode, if every gate were open.
	unlocked func() []bool
}

func (b *builder) attacher(locator func() *roads.Locator) *attacher {
	a := &attacher{builder: b, nearHomes: locator, anywhere: locator}
	parallel.Each(0, len(roads.Modes), func(i int) {
		mode := roads.Modes[i]
		a.widestGraphs[mode] = b.Graph(mode, b.widest)
		a.leadsOut[mode] = make([]bool, len(b.Net.Streets))
		a.markLeadingOut(a.leadsOut[mode], a.widestGraphs[mode], mode)
	})
	a.unlocked = sync.OnceValue(a.leadingOutUnlocked)
	return a
}

// locatorNearHomes leaves out what lies beyond the listed buildings, which may be most of the map.
func (b *builder) locatorNearHomes() *roads.Locator {
	const reachM = AttachWithinM + 1
	low, high := geo.XY{X: math.Inf(1), Y: math.Inf(1)}, geo.XY{X: math.Inf(-1), Y: math.Inf(-1)}
	for i := range b.Buildings {
		if building := &b.Buildings[i]; b.isListed(building) {
			at := b.Net.Plane.Project(building.At)
			low = geo.XY{X: min(low.X, at.X-reachM), Y: min(low.Y, at.Y-reachM)}
			high = geo.XY{X: max(high.X, at.X+reachM), Y: max(high.Y, at.Y+reachM)}
		}
	}
	return b.Net.LocatorWithin(low, high)
}

func (b *builder) attachBuildings() {
	b.nameDestinations()
	a := b.attacher(sync.OnceValue(b.Net.Locator))
	a.nearHomes = sync.OnceValue(b.locatorNearHomes)
	for i := range b.Buildings {
		building := &b.Buildings[i]
		building.Doorsteps, building.Address = [2]roads.Doorstep{roads.NoDoorstep, roads.NoDoorstep}, roads.NoStreet
	}
	a.list(func(id BuildingID) bool { return b.isListed(&b.Buildings[id]) })
	b.fileStrikes()
	for _, squad := range b.Scenario.Fleet {
		a.station(squad)
	}
	a.layStreams()
	a.warnOfCare()
	a.warnOfGates()
	a.warnOfFootOnly()
	a.warnOfUnreachable()
}

// list attaches some buildings, and gives them and their people to their cells.
func (a *attacher) list(isWanted func(BuildingID) bool) {
	parallel.Spans(len(a.Buildings), func(first, end int) {
		for id := BuildingID(first); int(id) < end; id++ {
			if building := &a.Buildings[id]; isWanted(id) {
				building.Cell = a.attach(building)
			}
		}
	})
	for id := range BuildingID(len(a.Buildings)) {
		if building := &a.Buildings[id]; isWanted(id) {
			cell := &a.Cells[building.Cell]
			building.Slot, cell.Buildings = int32(len(cell.Buildings)), append(cell.Buildings, id)
			cell.heed(building.Zone, building.ShadowOf)
		}
	}
	for i := range a.Lots {
		if id := a.Lots[i].Building; isWanted(id) {
			cell := &a.Cells[a.Buildings[id].Cell]
			cell.Lots = append(cell.Lots, int32(i))
		}
	}
	for i := 0; a.Scenario.DailyLife && i < len(a.Cells); i++ {
		// Someone on an errand may be stopped in any street.
		for _, s := range a.Net.Cells[i].Streets {
			a.Cells[i].heed(a.StreetZones[s])
		}
	}
}

func (b *builder) isListed(building *Building) bool {
	return b.Scenario.DailyLife || building.IsConcerned()
}

func (c *Cell) heed(zones ...ZoneID) {
	for _, zone := range zones {
		if zone != NoZone && !slices.Contains(c.Zones, zone) {
			c.Zones = append(c.Zones, zone)
		}
	}
}

func (a *attacher) markLeadingOut(streets []bool, graph *roads.Graph, mode roads.Mode) {
	for l := range roads.LinkID(a.Net.Links()) {
		if a.usable(l, mode) && graph.LeadsToSafety(l) {
			streets[l.Street()] = true
		}
	}
}

func (a *attacher) leadingOutUnlocked() []bool {
	rules := make([]roads.Rules, len(a.widest))
	for l := range rules {
		rules[l] = a.widest[l].Unlocked()
	}
	streets := make([]bool, len(a.Net.Streets))
	for _, mode := range roads.Modes {
		a.markLeadingOut(streets, a.Graph(mode, rules), mode)
	}
	return streets
}

// attach sets a building's doorsteps and returns its cell.
func (a *attacher) attach(building *Building) roads.CellID {
	// Most homes are nearest to a street that serves both modes, which takes one search.
	either := a.nearest(building.At, func(s roads.StreetID) bool {
		return a.leadsOut[roads.Car][s] || a.leadsOut[roads.Foot][s]
	})
	for _, mode := range roads.Modes {
		building.Doorsteps[mode] = either
		if either != roads.NoDoorstep && !a.leadsOut[mode][either.Street] {
			building.Doorsteps[mode] = a.nearest(building.At, func(s roads.StreetID) bool { return a.leadsOut[mode][s] })
		}
	}
	for _, doorstep := range building.Doorsteps {
		if doorstep != roads.NoDoorstep {
			building.Address = doorstep.Street
			return a.Net.CellOf(doorstep)
		}
	}
	nearest := a.nearHomes().Nearest(building.At, AttachWithinM, func(roads.StreetID) bool { return true })
	if nearest == roads.NoDoorstep {
		building.Isolation = NoRoad
		// These people never leave, so any cell can hold them.
		return 0
	}
	building.Isolation, building.Address = CutOff, nearest.Street
	if a.nearest(building.At, func(s roads.StreetID) bool { return a.unlocked()[s] }) != roads.NoDoorstep {
		building.Isolation = LockedIn
	}
	return a.Net.CellOf(nearest)
}

// nearest passes over motorways and tunnels, which have no doors, unless there is nothing else.
func (a *attacher) nearest(p geo.Point, accept func(roads.StreetID) bool) roads.Doorstep {
	doorstep := a.nearHomes().Nearest(p, AttachWithinM, func(s roads.StreetID) bool {
		way := a.Net.Streets[s].Way
		return accept(s) && way.Class != streetmap.Motorway && !way.Tunnel
	})
	if doorstep == roads.NoDoorstep {
		return a.nearHomes().Nearest(p, AttachWithinM, accept)
	}
	return doorstep
}
