package streetmap

import (
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

func isWater(tags osm.Tags) bool {
	return tags.Get("natural") == "water" || tags.Get("waterway") == "riverbank" || tags.Get("landuse") == "reservoir"
}

func (r *reader) readWater() {
	r.eachArea(isWater, func(a area) { r.out.Water = append(r.out.Water, polygons(a)...) })
	var coast, rivers [][]int64
	for _, way := range r.ways {
		tags := r.tags(way.record)
		if tags.Get("natural") == "coastline" {
			coast = append(coast, way.nodes)
		}
		if kind := tags.Get("waterway"); (kind == "river" || kind == "canal") && !isSet(tags, "tunnel") {
			rivers = append(rivers, way.nodes)
		}
	}
	r.out.Shores, r.out.Rivers = r.lines(join(coast, false)), r.lines(rivers)
}

func (r *reader) lines(all [][]int64) (lines [][]geo.Point) {
	for _, line := range all {
		runs, _ := r.runs(line)
		for _, run := range runs {
			lines = append(lines, r.points(run))
		}
	}
	return lines
}

// polygons gives each hole to the smallest outer ring around it: a lake may have an island with a pond.
func polygons(a area) []geo.Polygon {
	all := make([]geo.Polygon, len(a.outers))
	for i, outer := range a.outers {
		all[i] = geo.Polygon{outer}
	}
	if len(a.outers) == 0 || len(a.inners) == 0 {
		return all
	}
	// A hole may touch its outer ring at a node, but not along an edge.
	probes := make([]geo.Point, len(a.inners))
	for i, inner := range a.inners {
		probes[i] = inner[0].Toward(inner[1], 0.5)
	}
	index := newPointIndex(geo.PlaneAt(probes[0]), probes)
	owners := make([]struct {
		outer int
		m2    float64
	}, len(probes))
	for i, rings := range all {
		m2, _ := area{outers: rings}.measure()
		index.eachInside(rings, func(hole int32) {
			if owner := &owners[hole]; owner.m2 == 0 || m2 < owner.m2 {
				owner.outer, owner.m2 = i, m2
			}
		})
	}
	for hole, owner := range owners {
		if owner.m2 > 0 {
			all[owner.outer] = append(all[owner.outer], a.inners[hole])
		}
	}
	return all
}
