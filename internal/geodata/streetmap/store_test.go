package streetmap

import (
	"slices"
	"testing"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/osm"
	"github.com/clearway-sim/clearway/internal/geodata/osm/osmwrite"
)

func TestNodesAreInOrderOfIDWhateverItsSizeOrSign(t *testing.T) {
	s := newSketch()
	for i, id := range []int64{1 << 40, -7, 3, 5} {
		s.Node(&osm.Node{Element: osm.Element{ID: id}, At: s.at(float64(i), 0)})
	}
	s.way("highway=path", 1<<40, -7, -7, 5)
	m := s.read(t)
	same(t, "nodes", m.Nodes, []Node{{At: s.at(1, 0)}, {At: s.at(3, 0)}, {At: s.at(0, 0)}})
	same(t, "way", m.Ways[0].Nodes, []int32{2, 0, 1})
}

func TestTheBestCopyOfAnElementWinsInEitherOrder(t *testing.T) {
	copyOf := func(version int32, isDeleted bool, tags ...string) osm.Way {
		e := osm.Element{ID: 9, Version: version, Deleted: isDeleted, Tags: osmwrite.Tags(tags...)}
		return osm.Way{Element: e, Nodes: []int64{1, 2}}
	}
	for name, c := range map[string]struct {
		copies    []osm.Way
		want      []Class
		conflicts int
	}{
		"newer":    {[]osm.Way{copyOf(1, false, "highway=trunk"), copyOf(2, false, "highway=path")}, []Class{Path}, 1},
		"skeleton": {[]osm.Way{copyOf(0, false, "highway=trunk"), copyOf(0, false)}, []Class{Trunk}, 0},
		"deleted":  {[]osm.Way{copyOf(1, false, "highway=trunk"), copyOf(1, true, "highway=trunk")}, []Class{}, 0},
		"restored": {[]osm.Way{copyOf(3, false, "highway=trunk"), copyOf(2, true)}, []Class{Trunk}, 1},
		"tied":     {[]osm.Way{copyOf(0, false, "highway=trunk"), copyOf(0, false, "highway=path")}, []Class{Path}, 1},
	} {
		for range 2 {
			slices.Reverse(c.copies)
			s := newSketch().road()
			s.Ways = append(s.Ways, c.copies...)
			m, got := s.read(t), []Class{}
			for _, way := range m.Ways[1:] {
				got = append(got, way.Class)
			}
			same(t, name, got, c.want)
			same(t, name+" conflicts", counts(m)["map-conflicting-copies"], c.conflicts)
		}
	}
}

func TestSeveralDeclaredBoxesBecomeOne(t *testing.T) {
	s := newStore()
	s.Bounds(geo.Box{SouthWest: geo.Point{Lon: 1, Lat: 5}, NorthEast: geo.Point{Lon: 3, Lat: 9}})
	s.Bounds(geo.Box{SouthWest: geo.Point{Lon: 2, Lat: 4}, NorthEast: geo.Point{Lon: 6, Lat: 7}})
	same(t, "box", *s.bounds, geo.Box{SouthWest: geo.Point{Lon: 1, Lat: 4}, NorthEast: geo.Point{Lon: 6, Lat: 9}})
}
