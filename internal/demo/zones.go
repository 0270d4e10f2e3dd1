package demo

import (
	"fmt"
	"strings"
)

// zones are the low ground. A zone may have several rings, and each runs anticlockwise.
var zones = []struct {
	code string
	ring []xy
}{
	{"A", []xy{
		{-260, -1480}, {450, -1590}, {950, -1860}, {1450, -2130}, {1830, -1950}, {1710, -1150}, {1760, -790},
		{1620, -480}, {1300, -335}, {880, -250}, {460, -50}, {205, 260}, {-120, 545}, {-330, 560}, {-300, -250},
		{-410, -620}, {-370, -950},
	}},
	{"A", []xy{{2060, -2160}, {2330, -2240}, {2590, -2030}, {2540, -1770}, {2270, -1790}, {2100, -1950}}},
	{"B", []xy{
		{-2700, -1560}, {-2300, -1740}, {-1500, -1800}, {-780, -1570}, {-260, -1480}, {-370, -950}, {-410, -620},
		{-300, -250}, {-330, 560}, {-530, 505}, {-930, 200}, {-1410, 200}, {-1830, 440}, {-2260, 785}, {-2630, 690},
		{-2750, -300},
	}},
	{"C", []xy{
		{-80, 660}, {295, 340}, {540, 50}, {915, -130}, {1380, -120}, {1850, -50}, {2300, 70}, {2550, 450}, {2560, 950},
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
	return []byte(`{"type": "FeatureCollection", "features": [` + "\n" + strings.Join(features, ",\n") + "\n]}\n")
}
