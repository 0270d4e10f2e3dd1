package town

import (
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// AttachWithinM is how far a home may be from the way that its people start on.
const AttachWithinM = 250

// attacher finds buildings' doorsteps.
type attacher struct {
	*builder
	locator *roads.Locator
	// leadsOut marks, by mode, the streets that lead to safety.
	leadsOut [2][]bool
	// unlocked marks those that would, by some mode, if every gate were open.
	unlocked func() []bool
}

func (b *builder) attachBuildings() {
	b.nameDestinations()
	a := &attacher{builder: b, locator: b.Net.Locator()}
	for _, mode := range roads.Modes {
		a.widestGraphs[mode] = b.Graph(mode, b.widest)
		a.leadsOut[mode] = make([]bool, len(b.Net.Streets))
		a.markLeadingOut(a.leadsOut[mode], a.widestGraphs[mode], mode)
	}
	a.unlocked = sync.OnceValue(a.leadingOutUnlocked)

	cells := make([]roads.CellID, len(b.Buildings))
	for i := range b.Buildings {
		building := &b.Buildings[i]
		building.Doorsteps = [2]roads.Doorstep{roads.NoDoorstep, roads.NoDoorstep}
		building.Address = roads.NoStreet
		if b.firstOrder(building) != tick.Never {
			cells[i] = a.attach(building)
		}
	}
	b.Cells = slices.Repeat([]Cell{{FirstOrder: tick.Never}}, len(b.Net.Cells))
	for i := range b.Lots {
		id := b.Lots[i].Building
		if order := b.firstOrder(&b.Buildings[id]); order != tick.Never {
			cell := &b.Cells[cells[id]]
			cell.Lots, cell.FirstOrder = append(cell.Lots, int32(i)), min(cell.FirstOrder, order)
		}
	}
	a.warnOfGates()
	a.warnOfFootOnly()
	a.warnOfUnreachable()
}

func (b *builder) firstOrder(building *Building) tick.Tick {
	first := tick.Never
	for _, zone := range [...]ZoneID{building.Zone, building.ShadowOf} {
		if zone != NoZone {
			first = min(first, b.Zones[zone].Order)
		}
	}
	return first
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
	nearest := a.locator.Nearest(building.At, AttachWithinM, func(roads.StreetID) bool { return true })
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
	doorstep := a.locator.Nearest(p, AttachWithinM, func(s roads.StreetID) bool {
		way := a.Net.Streets[s].Way
		return accept(s) && way.Class != streetmap.Motorway && !way.Tunnel
	})
	if doorstep == roads.NoDoorstep {
		return a.locator.Nearest(p, AttachWithinM, accept)
	}
	return doorstep
}

func (a *attacher) warnOfGates() {
	people := 0
	for i := range a.Lots {
		s := a.Buildings[a.Lots[i].Building].Doorsteps[roads.Car].Street
		if s == roads.NoStreet {
			continue
		}
		free := func(l roads.LinkID) bool { return a.usable(l, roads.Car) && !a.widestGraphs[roads.Car].BehindGate(l) }
		if !free(s.Forward()) && !free(s.Forward().Reverse()) {
			people += a.Lots[i].Size()
		}
	}
	a.warnings.Add("behind-gate", people, "Some people can drive out only through a gate or a private road. They were "+
		"taken to be its residents, and able to open it.")
}

func (a *attacher) warnOfFootOnly() {
	if len(a.Sites[roads.Car].Exits)+len(a.Sites[roads.Car].Shelters) == 0 && !a.Scenario.AutoExits {
		return // The plan is one for walkers.
	}
	people := 0
	for i := range a.Lots {
		lot := &a.Lots[i]
		doorsteps := a.Buildings[lot.Building].Doorsteps
		if lot.Cars != 0 && doorsteps[roads.Car] == roads.NoDoorstep && doorsteps[roads.Foot] != roads.NoDoorstep {
			people += lot.Size()
		}
	}
	a.warnings.Add("no-way-by-car", people, "Some people can reach an exit or shelter only on foot, and leave their "+
		"cars at home. If a road does lead out, list it under exits.")
}

// warnOfUnreachable names the listed exits and shelters that no ordered home can reach.
func (a *attacher) warnOfUnreachable() {
	listed := a.Destinations[:len(a.Scenario.Exits)+len(a.Scenario.Shelters)]
	if len(listed) == 0 {
		return
	}
	reached := [2]func() []bool{
		sync.OnceValue(func() []bool { return a.reach(roads.Car) }),
		sync.OnceValue(func() []bool { return a.reach(roads.Foot) }),
	}
	for _, d := range listed {
		mode, how := roads.Car, "by car"
		if len(d.Junctions[mode]) == 0 {
			mode, how = roads.Foot, "on foot"
		}
		if !slices.ContainsFunc(a.Net.Arriving(d.Junctions[mode]), func(s roads.State) bool { return reached[mode]()[s] }) {
			a.warnings.Add("unreachable-destination", 1, "An exit or shelter cannot be reached from any ordered home; "+
				"the first is %q, %s. It may be on a one-way road that leads inward, or behind a gate.", d.Name, how)
		}
	}
}

func (a *attacher) reach(mode roads.Mode) []bool {
	peopled := make([]bool, len(a.Net.Streets))
	for i := range a.Buildings {
		if s := a.Buildings[i].Doorsteps[mode].Street; s != roads.NoStreet {
			peopled[s] = true
		}
	}
	var from []roads.LinkID
	for l := range roads.LinkID(a.Net.Links()) {
		if peopled[l.Street()] && a.usable(l, mode) {
			from = append(from, l)
		}
	}
	return a.widestGraphs[mode].Reach(from)
}
