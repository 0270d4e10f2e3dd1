package town

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// exitRingM is how far beyond the ordered zones and their shadow the automatic exits lie.
const exitRingM = 1000

func (b *builder) pinExitRing() []roads.PinID {
	const stepM = 100
	near := b.nearEvacuated(b.shadowM() + exitRingM)
	var pins []roads.PinID
	b.draft.Crossings(stepM, func(p geo.Point) int { return int(min(near(p), 0)) },
		func(spot roads.Spot) { pins = append(pins, b.draft.Pin(spot)) })
	return pins
}

// findExits puts exits where roads cross the ring, or end at the map's edge before they reach it.
func (b *builder) findExits(ring []roads.JunctionID) {
	net := b.Net
	withinRing, withinShadow := b.nearEvacuated(b.shadowM()+exitRingM), b.nearEvacuated(b.shadowM()+AttachWithinM)
	inside, peopled := make([]bool, len(net.Streets)), make([]bool, len(net.Streets))
	for s := range net.Streets {
		middle := net.Streets[s].PointAt(0.5)
		inside[s] = withinRing(middle) != NoZone
		peopled[s] = inside[s] && withinShadow(middle) != NoZone
	}
	edge := b.mapEdge()
	exits := map[roads.JunctionID]*Destination{}
	var order []roads.LinkID
	for _, mode := range roads.Modes {
		outward := b.outwardLinks(mode, ring, inside, edge)
		for _, l := range b.chooseOutward(mode, outward, inside, peopled, exits) {
			j := net.To(l)
			if exits[j] == nil {
				exits[j] = &Destination{At: net.Junctions[j].At, Capacity: scenario.Unlimited}
				order = append(order, l)
			}
			exits[j].Junctions[mode] = []roads.JunctionID{j}
		}
	}
	slices.SortFunc(order, func(x, y roads.LinkID) int { return cmp.Compare(net.To(x), net.To(y)) })
	taken := map[string]bool{}
	for _, d := range b.Destinations {
		taken[d.Name] = true
	}
	for _, l := range order {
		exit := exits[net.To(l)]
		exit.Name = uniqueName(b.exitName(l), taken)
		b.Destinations = append(b.Destinations, *exit)
		if b.StreetZones[l.Street()] != NoZone {
			b.warnings.Add("exit-inside-zone", 1, "The map ends inside the ordered area, so some times are to the map's "+
				"edge and not out of the area; the first such exit is %q.", exit.Name)
		}
	}
	evacuated := slices.ContainsFunc(b.Zones, func(zone Zone) bool { return !zone.StayIndoors })
	if len(b.Destinations) == 0 && evacuated {
		b.fail(b.Scenario.ExitsPlace.Errorf("there is no exit and no shelter: no road leads out of the ordered area " +
			"or off the map's edge").Fix("list exits or shelters, or order a smaller area"))
	}
}

// outwardLinks returns the links on which a mode can leave the ring or the map.
func (b *builder) outwardLinks(mode roads.Mode, ring []roads.JunctionID, inside []bool, edge func(geo.Point) bool) []roads.LinkID {
	net := b.Net
	var outward []roads.LinkID
	for l := range roads.LinkID(net.Links()) {
		if !inside[l.Street()] || !b.usable(l, mode) {
			continue
		}
		j := net.To(l)
		_, onRing := slices.BinarySearch(ring, j)
		// A main road that a path or a driveway meets at its last node still ends there.
		ends := !slices.ContainsFunc(net.Leaving(j), func(next roads.LinkID) bool {
			way := net.Way(next)
			return next != l.Reverse() && b.usable(next, mode) && (way.Class < streetmap.Service || !roads.IsMain(net.Way(l)))
		})
		if onRing || ends && edge(net.Junctions[j].At) {
			outward = append(outward, l)
		}
	}
	return outward
}

func (b *builder) usable(l roads.LinkID, mode roads.Mode) bool {
	return b.widest[l].Serves(mode) && mode.Access(b.Net.Way(l)) != streetmap.Barred
}

// chooseOutward keeps the main roads, and any road for a peopled part of the network that has none.
// Walkers also take the exits that cars were given.
func (b *builder) chooseOutward(mode roads.Mode, outward []roads.LinkID, inside, peopled []bool,
	exits map[roads.JunctionID]*Destination,
) []roads.LinkID {
	net := b.Net
	parts := roads.NewGroups(len(net.Junctions))
	for s, street := range net.Streets {
		if inside[s] && mode.Access(street.Way) != streetmap.Barred {
			parts.Join(int32(street.Ends[0]), int32(street.Ends[1]))
		}
	}
	partOf := func(l roads.LinkID) int32 { return parts.Leader(int32(net.From(l))) }
	preferred := func(l roads.LinkID) bool { return roads.IsMain(net.Way(l)) || exits[net.To(l)] != nil }
	needed, served := make([]bool, len(net.Junctions)), make([]bool, len(net.Junctions))
	for s := range roads.StreetID(len(net.Streets)) {
		if peopled[s] {
			needed[partOf(s.Forward())] = true
		}
	}
	for _, l := range outward {
		served[partOf(l)] = served[partOf(l)] || preferred(l)
	}
	return slices.DeleteFunc(outward, func(l roads.LinkID) bool {
		return !needed[partOf(l)] || served[partOf(l)] && !preferred(l)
	})
}

// exitName names an exit for its road and its side of the zone that it serves.
func (b *builder) exitName(l roads.LinkID) string {
	at := b.Net.Junctions[b.Net.To(l)].At
	center, nearestM := b.extent.Center(), math.Inf(1)
	for _, zone := range b.Zones {
		if outline := zone.Region.Outline(); len(outline) > 0 && !zone.StayIndoors {
			if box := geo.BoxAround(slices.Values(outline[0][0])); box.DistanceM(at) < nearestM {
				center, nearestM = box.Center(), box.DistanceM(at)
			}
		}
	}
	return fmt.Sprintf("%s (%s)", cmp.Or(b.Net.Way(l).Name, "Unnamed road"), compass(geo.PlaneAt(center).Project(at)))
}

func compass(toward geo.XY) string {
	const tan22 = 0.4142
	northSouth, eastWest := "north", "east"
	if toward.Y < 0 {
		northSouth = "south"
	}
	if toward.X < 0 {
		eastWest = "west"
	}
	switch x, y := math.Abs(toward.X), math.Abs(toward.Y); {
	case x < y*tan22:
		return northSouth
	case y < x*tan22:
		return eastWest
	}
	return northSouth + "-" + eastWest
}

func uniqueName(base string, taken map[string]bool) string {
	name := base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s %d", base, n)
	}
	taken[name] = true
	return name
}
