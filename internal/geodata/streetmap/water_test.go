package streetmap

import (
	"testing"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

func TestALakeIsAssembledFromItsPieces(t *testing.T) {
	s := newSketch().road()
	a, b, c, d := s.node(-500, -500, ""), s.node(500, -500, ""), s.node(500, 500, ""), s.node(-500, 500, "")
	s.AddRelation([]osm.Member{
		wayAs("outer", s.way("", a, b)), wayAs("", s.way("", a, d, c)), wayAs("outer", s.way("", c, b)),
		wayAs("inner", s.square(0, 0, 400, "")), wayAs("outer", s.square(0, 0, 200, "")),
		wayAs("inner", s.square(0, 0, 50, "")), wayAs("outer", s.way("", 1, 2)), wayAs("outer", 999),
	}, "type=multipolygon", "natural=water")
	water := s.read(t).Water
	same(t, "polygons", len(water), 2)
	pond, lake := water[0], water[1]
	same(t, "lake", lake[0], []geo.Point{s.at(-500, -500), s.at(500, -500), s.at(500, 500), s.at(-500, 500)})
	same(t, "holes", []any{len(lake), lake[1][0], len(pond), pond[1][0]}, []any{2, s.at(-200, -200), 2, s.at(-25, -25)})
}

func TestCoastlinesAreJoinedInTheirOwnDirection(t *testing.T) {
	s := newSketch().road()
	a, b, c := s.node(0, 0, ""), s.node(10, 0, ""), s.node(20, 0, "")
	s.way("natural=coastline", b, c)
	s.way("natural=coastline", a, b)
	s.way("waterway=river", c, a, 99)
	s.way("waterway=ditch", a, b)
	m := s.read(t)
	same(t, "shores", m.Shores, [][]geo.Point{{s.at(0, 0), s.at(10, 0), s.at(20, 0)}})
	same(t, "rivers", m.Rivers, [][]geo.Point{{s.at(20, 0), s.at(0, 0)}})
}
