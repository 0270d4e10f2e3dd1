package town

import (
	"math"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
)

const (
	// plotM is the length of street that one stand-in home represents.
	plotM = 40
	// floorM2PerStreetM is what a street of unmapped houses is taken to hold.
	floorM2PerStreetM = 10
	// Built-up streets have 50 buildings a kilometre or more. With under this many, the rest are not mapped.
	mappedPerKm = 8
	// tileM is a third of the width of the neighbourhood over which that is judged.
	tileM = 250
)

type home struct {
	at      geo.Point
	floorM2 float64
}

// findHomes returns the mapped homes, and stand-ins along the streets where buildings are not mapped.
func (b *builder) findHomes() []home {
	var homes []home
	mappedM2 := 0.0
	for _, building := range b.Map.Buildings {
		if building.Use == streetmap.Home || building.Use == streetmap.CareHome {
			homes = append(homes, home{building.At, building.FloorM2})
			mappedM2 += building.FloorM2
		}
	}
	standIns := b.unmapped(b.plots(streetmap.Residential, streetmap.LivingStreet))
	if len(standIns) == 0 && len(homes) == 0 {
		standIns = b.plots(streetmap.Trunk, streetmap.Path)
	}
	standInM2 := 0.0
	for _, standIn := range standIns {
		standInM2 += standIn.floorM2
	}
	if len(standIns) > 0 {
		b.warnings.Add("buildings-not-mapped", 1, "Where the map has no buildings, people were spread evenly along the "+
			"streets; %.1f%% of them live there.", 100*standInM2/(standInM2+mappedM2))
	}
	return append(homes, standIns...)
}

// plots places stand-in homes evenly along the ways of a range of classes.
func (b *builder) plots(largest, smallest streetmap.Class) []home {
	var plots []home
	for _, way := range b.Map.Ways {
		if way.Class < largest || way.Class > smallest || way.Bridge || way.Tunnel {
			continue
		}
		lengthsM, totalM := make([]float64, len(way.Nodes)-1), 0.0
		for i := range lengthsM {
			lengthsM[i] = geo.DistanceM(b.Map.Nodes[way.Nodes[i]].At, b.Map.Nodes[way.Nodes[i+1]].At)
			totalM += lengthsM[i]
		}
		spacingM := totalM / max(1, math.Round(totalM/plotM))
		nextM := float64(spacingM / 2)
		for i, lengthM := range lengthsM {
			for ; nextM < lengthM; nextM += spacingM {
				at := b.Map.Nodes[way.Nodes[i]].At.Toward(b.Map.Nodes[way.Nodes[i+1]].At, nextM/lengthM)
				plots = append(plots, home{at, spacingM * floorM2PerStreetM})
			}
			nextM -= lengthM
		}
	}
	return plots
}

// unmapped keeps the plots whose neighbourhood has too few buildings for its streets.
func (b *builder) unmapped(plots []home) []home {
	type tile struct{ x, y int32 }
	tileOf := func(p geo.Point) tile {
		at := b.draft.Plane.Project(p)
		return tile{int32(math.Floor(at.X / tileM)), int32(math.Floor(at.Y / tileM))}
	}
	// surplus is each tile's buildings, less those that its streets call for.
	surplus := map[tile]float64{}
	for _, building := range b.Map.Buildings {
		surplus[tileOf(building.At)]++
	}
	for _, plot := range plots {
		surplus[tileOf(plot.at)] -= float64(plot.floorM2 / floorM2PerStreetM * mappedPerKm / 1000)
	}
	var kept []home
	for _, plot := range plots {
		middle, sum := tileOf(plot.at), 0.0
		for i := range int32(9) {
			sum += surplus[tile{middle.x + i%3 - 1, middle.y + i/3 - 1}]
		}
		if sum < 0 {
			kept = append(kept, plot)
		}
	}
	return kept
}
