package demo

import (
	"fmt"
	"strings"
)

// zones are the low ground. Each ring runs anticlockwise.
var zones = []struct {
	code string
	ring []xy
}{
	{"A", []xy{
		{-260, -1520}, {450, -1650}, {1450, -2170}, {2900, -1700}, {2850, -1000}, {1800, -380}, {1350, -250},
		{900, -210}, {490, -20}, {240, 280}, {-100, 570}, {-330, 520}, {-300, -250}, {-410, -620}, {-370, -950},
	}},
	{"B", []xy{
		{-2750, -1600}, {-1500, -1850}, {-260, -1520}, {-370, -950}, {-410, -620}, {-300, -250}, {-330, 520},
		{-550, 540}, {-950, 230}, {-1400, 230}, {-1800, 460}, {-2250, 780}, {-2620, 660}, {-2750, -300},
	}},
	{"C", []xy{
		{-100, 570}, {240, 280}, {490, -20}, {900, -210}, {1350, -250}, {1800, -380}, {2500, 150}, {2550, 950},
		{1700, 1150}, {900, 1050}, {250, 920},
	}},
}

func zonesGeoJSON() []byte {
	var features []string
	for _, zone := range zones {
		var points []string
		for i := range len(zone.ring) + 1 {
			points = append(points, zone.ring[i%len(zone.ring)].onEarth().String())
		}
		features = append(features, fmt.Sprintf(
			`{"type": "Feature", "properties": {"zone": %q}, "geometry": {"type": "Polygon", "coordinates": [[`+
				"\n  %s\n]]}}", zone.code, strings.Join(points, ",\n  ")))
	}
	return fmt.Appendf(nil, "{\"type\": \"FeatureCollection\", \"features\": [\n%s\n]}\n", strings.Join(features, ",\n"))
}
