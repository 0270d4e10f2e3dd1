package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

// bounded makes a run whose last car is out after 3 h, and whose bound is set by a cut of three roads.
func bounded() *findings.Findings {
	f := named("Quay")
	f.Backdrop.Focus = geo.Box{NorthEast: geo.Point{Lon: 30_000, Lat: 5000}}
	f.Summary.LowerBound = findings.LowerBound{
		ClearanceS: 7259, DeparturesS: 3000, DrivingS: 3600, CutS: 7259, CutCars: 4003, LastCarS: 10800,
		Cut: []findings.CutRoad{
			{Name: "Bridge", CapacityVehH: 800, Vehicles: 3000},
			{Name: "Dyke", CapacityVehH: 600, Vehicles: 1000}, {Name: "Dyke", CapacityVehH: 600, Vehicles: 3},
		},
	}
	return f
}

func expectNo(t *testing.T, f *findings.Findings, unwanted ...string) {
	t.Helper()
	page := render(t, f)
	for _, text := range unwanted {
		if strings.Contains(page, text) {
			t.Errorf("the page holds %q", text)
		}
	}
}

func TestABoundIsRoundedDownAndItsCutIsMergedByName(t *testing.T) {
	expectText(t, bounded(), "might help, by 1 h at the very most", "could not end before 2 h.", "Road capacity sets",
		"4,003 cars have no way", "2,000 vehicles an hour at best", "about 2 h even if",
		"Dyke 2 places\n1,2001,003\nBridge\n8003,000", "Blue rings", "Tightest roads")
}

func TestARunNearItsBoundLeavesLittleToGain(t *testing.T) {
	f := bounded()
	b := &f.Summary.LowerBound
	b.DrivingS, b.ClearanceS = 10500, 10500
	expectText(t, f, "could hardly", "The drive sets")
	b.DeparturesS = 10200
	expectText(t, f, "could hardly", "the last evacuee sets off after 2 h 50 min")
	expectNo(t, f, "Blue rings", `class="cut"`)
}

func TestOnlyTheCarsAreComparedIfOthersAreOutLast(t *testing.T) {
	f := bounded()
	b := &f.Summary.LowerBound
	b.LastCarS, b.DeparturesS, b.ClearanceS = 9000, 10000, 10000
	expectText(t, f, "by 30 min at the very most", "The last car is out after 2 h 30 min", "could not be before 2 h.",
		"The last people out, after 3 h, are not in their own cars")
	b.LastCarOffS, b.DrivingS = 8400, 8700
	expectText(t, f, "Late departures set that limit: the last car sets off after 2 h 20 min", "further in may be tighter")
}

func TestThereIsNoVerdictOnARunThatWasCutShortOrHadNoCars(t *testing.T) {
	f := bounded()
	f.Summary.TimedOut = true
	expectText(t, f, "so it cannot tell")
	expectNo(t, f, "Better routes")
	expectNo(t, named("Quay"), "Could a better plan help")
}

func TestACutOfManyRoadsIsFoldedAndKeptOffTheMap(t *testing.T) {
	f := bounded()
	for i := range 200 {
		f.Summary.LowerBound.Cut = append(f.Summary.LowerBound.Cut, findings.CutRoad{Name: fmt.Sprint(i % 50)})
	}
	expectText(t, f, "46 more roads")
	expectNo(t, f, "Blue rings", `class="cut"`)
}

func TestNeighbourhoodsWithOneWayOutAreListedAndTinted(t *testing.T) {
	f := bounded()
	expectText(t, f, "No neighbourhood of 50 people or more depends on a single road")
	expectNo(t, f, `class="enclave"`)

	f.Roads = []findings.Road{{Line: []geo.Point{{Lon: 1000, Lat: 1000}, {Lon: 9000, Lat: 1000}}}}
	f.OneWayRoads = []int32{0}
	f.Summary.OneWayOut = []findings.Enclave{
		{Way: 7, Name: "Neck", People: 900, Streets: []string{"Ash Close", "Elm Close"}},
	}
	for range 7 {
		f.Summary.OneWayOut = append(f.Summary.OneWayOut, findings.Enclave{People: 50})
	}
	expectText(t, f, "1,250 people live in 8 neighbourhoods", "Ash Close, Elm Close\nNeck way 7900",
		"Unnamed streets\nUnnamed road", "2 more neighbourhoods have 100 people", "One way out")
	if n := strings.Count(render(t, f), `<path class="enclave"`); n != 2 {
		t.Errorf("%d tinted paths, want one on the map and one in its key", n)
	}
}

func TestGroupsHaveATableOnlyIfThereAreAny(t *testing.T) {
	f := named("Quay")
	expectNo(t, f, `id="groups"`)
	f.Summary.Groups = []findings.Group{
		{Name: "visitors", People: 30, Evacuees: 20, Safe: 15, ClearanceS: findings.Percentiles{P50: new(3600.0)}},
	}
	expectText(t, f, "visitors30\n20\n1 hNeverNever\n5")
}
