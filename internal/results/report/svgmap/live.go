package svgmap

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

type lonLat = [2]float64

// Ground is the land, water and roads under the live page's maps.
type Ground struct {
	Extent
	// SVG is a run of path elements in the map's units, which Style colours.
	SVG   string `json:"svg"`
	Style string `json:"style"`
	// Water, which includes the sea, and Rivers are for a map that draws for itself.
	Water  [][][]lonLat `json:"water"`
	Rivers [][]lonLat   `json:"rivers"`
	Credit string       `json:"credit"`
}

// GroundOf draws the ground of a town that has not been run.
func GroundOf(survey *findings.Findings) *Ground {
	t := &tracer{frame: frameFor(survey)}
	drawn := &ground{}
	drawn.drawWater(t, survey)
	drawn.drawRoads(t, survey.Roads)
	g := &Ground{
		Extent: t.extent(), SVG: string(bytes.Join(drawn.svg, nil)), Style: Style,
		Water: [][][]lonLat{}, Rivers: inDegrees(survey.Backdrop.Rivers), Credit: survey.MapCredit(),
	}
	water := t.nest(seaRings(&t.frame, survey.Backdrop.Shores, survey.Roads))
	for _, polygon := range survey.Backdrop.Water {
		var rings [][]spot
		for _, ring := range polygon {
			rings = append(rings, untangle(t.placeAll(nil, ring))...)
		}
		water = append(water, t.nest(rings)...)
	}
	for _, polygon := range water {
		g.Water = append(g.Water, inDegrees(polygon))
	}
	return g
}

// untangle cuts a ring where it crosses itself, as does a river that the map file has cut short. A map that fills with
// triangles would spill such a ring over the land.
func untangle(ring []spot) (loops [][]spot) {
	if len(ring) < 3 {
		return nil
	}
	rest := []spot{ring[0]}
	for _, next := range slices.Concat(ring[1:], ring[:1]) {
		for i := len(rest) - 3; i >= 0; i-- {
			if at, ok := crossing(rest[i], rest[i+1], rest[len(rest)-1], next); ok {
				loops, rest = append(loops, slices.Concat([]spot{at}, rest[i+1:])), append(rest[:i+1], at)
			}
		}
		rest = append(rest, next)
	}
	return append(loops, rest[:len(rest)-1])
}

// crossing returns where the segment from a to b crosses that from c to d. Touching does not count.
func crossing(a, b, c, d spot) (at spot, ok bool) {
	side := func(from, to, s spot) float64 {
		return float64((to.X-from.X)*(s.Y-from.Y)) - float64((to.Y-from.Y)*(s.X-from.X))
	}
	before, after := side(a, b, c), side(a, b, d)
	if before*after >= 0 || side(c, d, a)*side(c, d, b) >= 0 {
		return at, false
	}
	share := before / (before - after)
	return spot{X: c.X + float64(share*(d.X-c.X)), Y: c.Y + float64(share*(d.Y-c.Y))}, true
}

// nest sorts rings that are filled by the even-odd rule into polygons with holes.
func (fr *frame) nest(rings [][]spot) (polygons []geo.Polygon) {
	slices.SortStableFunc(rings, func(a, b []spot) int { return cmp.Compare(math.Abs(area(b)), math.Abs(area(a))) })
	const hole = -1
	opened := make([]int, len(rings))
	for i, ring := range rings {
		var points []geo.Point
		for _, s := range slices.Concat(ring, ring[:1]) {
			points = append(points, fr.pointAt(s))
		}
		around := i - 1
		for around >= 0 && !covers(rings[around:around+1], ring[len(ring)/2]) {
			around--
		}
		if around >= 0 && opened[around] != hole {
			opened[i], polygons[opened[around]] = hole, append(polygons[opened[around]], points)
		} else {
			opened[i], polygons = len(polygons), append(polygons, geo.Polygon{points})
		}
	}
	return polygons
}

func inDegrees(lines [][]geo.Point) [][]lonLat {
	all := make([][]lonLat, len(lines))
	for i, line := range lines {
		all[i] = make([]lonLat, len(line))
		for j, p := range line {
			all[i][j][0], all[i][j][1] = p.Degrees()
		}
	}
	return all
}
