package town

import (
	"math"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
)

const (
	// plotM is the length of street that one stand-in home represents.
	plotM = 40
	// usualFloorM2PerM is what a metre of street holds, on a map with too few buildings to tell.
	usualFloorM2PerM = 10
	// wardShare is how much of a hospital holds patients as a home holds people.
	wardShare = 0.4
)

// plot is a stretch of street.
type plot struct {
	at      geo.Point
	lengthM float64
}

type home struct {
	at      geo.Point
	floorM2 float64
	use     streetmap.Use
	name    string
}

// findHomes returns the mapped homes, and stand-ins along the streets where buildings are not mapped.
func (b *builder) findHomes() []home {
	var homes []home
	mappedM2 := 0.0
	for _, building := range b.Map.Buildings {
		h := home{building.At, building.FloorM2, building.Use, building.Name}
		switch building.Use {
		case streetmap.Hospital:
			h.floorM2 = float64(h.floorM2 * wardShare)
		case streetmap.Home, streetmap.CareHome:
		default:
			continue
		}
		homes, mappedM2 = append(homes, h), mappedM2+h.floorM2
	}
	standIns := b.standIns(b.plots(streetmap.Residential, streetmap.LivingStreet), homes)
	if len(standIns) == 0 && len(homes) == 0 {
		for _, p := range b.plots(streetmap.Trunk, streetmap.Path) {
			standIns = append(standIns, home{at: p.at, floorM2: float64(p.lengthM * usualFloorM2PerM)})
		}
	}
	standInM2 := 0.0
	for _, standIn := range standIns {
		standInM2 += standIn.floorM2
	}
	if len(standIns) > 0 {
		b.warnings.Add("buildings-not-mapped", 1, "Where the map has no buildings, people were spread evenly along the "+
			"streets; %.3g%% of them live there.", max(0.1, math.Round(1000*standInM2/(standInM2+mappedM2))/10))
	}
	return append(homes, standIns...)
}

// plots cuts the ways of a range of classes into even stretches.
func (b *builder) plots(largest, smallest streetmap.Class) []plot {
	var plots []plot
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
				plots = append(plots, plot{at, spacingM})
			}
			nextM -= lengthM
		}
	}
	return plots
}
