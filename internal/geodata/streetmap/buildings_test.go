package streetmap

import (
	"math"
	"testing"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > want/200 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestFloorAreaIsFootprintTimesLevels(t *testing.T) {
	for tags, levels := range map[string]float64{
		"yes": 1, "house": 2, "apartments": 4, "yes building:levels=5 height=60": 5, "yes height=10~m": 3,
		"yes height=2": 1, "house building:levels=9999": 2, "yes building:levels=tall height=40ft": 4,
	} {
		s := newSketch().road()
		s.square(0, 0, 20, "building="+tags)
		near(t, tags, s.read(t).Buildings[0].FloorM2, 400*levels)
	}
}

func TestABuildingsUseComesFromItsTagsThenItsNodesThenItsGrounds(t *testing.T) {
	for _, c := range []struct {
		building      string
		sideM         float64
		node, grounds string
		want          Use
	}{
		{"yes", 12, "", "", Home},
		{"yes", 4, "", "", Unoccupied},
		{"cabin", 4, "", "", Home},
		{"house", 2, "", "", Unoccupied},
		{"yes", 99, "", "", Work},
		{"yes", 99, "", "landuse=residential", Home},
		{"garage", 12, "shop=car", "", Unoccupied},
		{"yes ruins=yes", 12, "", "", Unoccupied},
		{"yes amenity=school", 12, "", "", School},
		{"yes shop=bakery", 12, "", "", Shop},
		{"apartments shop=bakery", 12, "", "", Home},
		{"house social_facility=nursing_home", 12, "", "", CareHome},
		{"church", 12, "amenity=cafe", "", Meeting},
		{"yes", 12, "shop=bakery", "landuse=residential", Shop},
		{"yes", 12, "amenity=bench", "", Home},
		{"yes building:levels=3", 12, "shop=bakery", "", Home},
		{"house", 12, "shop=bakery", "", Home},
		{"yes building:levels=2", 12, "amenity=school", "", School},
		{"yes building:levels=9", 12, "amenity=kindergarten", "", Home},
		{"apartments", 12, "amenity=nursing_home", "", CareHome},
		{"yes", 12, "", "landuse=industrial", Work},
		{"house", 12, "", "landuse=industrial", Home},
		{"yes", 12, "", "landuse=retail", Shop},
		{"yes", 12, "", "landuse=allotments", Unoccupied},
		{"yes", 12, "", "landuse=farmyard", Home},
		{"yes", 30, "", "landuse=farmyard", Unoccupied},
		{"yes", 12, "", "amenity=hospital", Hospital},
		{"apartments", 12, "", "social_facility=assisted_living", CareHome},
	} {
		s := newSketch().road()
		s.square(0, 0, c.sideM, "building="+c.building)
		s.node(0, 0, c.node)
		s.node(c.sideM, 0, "amenity=hospital")
		s.square(0, 0, 300, c.grounds)
		if got := s.read(t).Buildings[0].Use; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTheSmallestGroundsNameABuilding(t *testing.T) {
	s := newSketch().road()
	s.square(0, 0, 99, "amenity=school name=Elm")
	s.square(0, 0, 999, "landuse=commercial")
	for _, x := range []float64{0, 200, 700} {
		s.square(x, 0, 12, "building=yes")
	}
	b := s.read(t).Buildings
	same(t, "uses", []any{b[0].Use, b[0].Name, b[1].Use, b[2].Use}, []any{School, "Elm", Work, Home})
}

func TestACourtyardBuildingCountsOnceEvenOnTheDateLine(t *testing.T) {
	s := &sketch{plane: geo.PlaneAt(geo.Point{Lon: 180e7, Lat: -16e7})}
	s.road()
	members := []osm.Member{wayAs("outer", s.square(0, 0, 40, "building=yes")), wayAs("inner", s.square(6, 0, 20, ""))}
	s.AddRelation(members, "type=multipolygon", "building=yes")
	s.node(6, 0, "shop=kiosk")
	s.square(0, 0, 300, "landuse=industrial")
	m := s.read(t)
	same(t, "count and use", []any{len(m.Buildings), m.Buildings[0].Use}, []any{1, Work})
	near(t, "floor", m.Buildings[0].FloorM2, 1200)
	if offM := geo.DistanceM(m.Buildings[0].At, s.at(-2, 0)); offM > 0.05 {
		t.Errorf("the centroid is %v m off", offM)
	}
}

func TestABuildingWithABrokenOutlineIsCounted(t *testing.T) {
	s := newSketch().road()
	s.way("building=yes", 1, 2, 99, 1)
	s.way("building=yes", 1, 2, s.node(0, 0, ""))
	s.square(0, 0, 12, "building=no")
	m := s.read(t)
	same(t, "buildings and warnings", []int{len(m.Buildings), counts(m)["map-broken-building"]}, []int{0, 2})
}
