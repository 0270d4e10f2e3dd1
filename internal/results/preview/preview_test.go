package preview_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/preview"
	"github.com/clearway-sim/clearway/internal/results/report/svgmap"
)

func draw(t *testing.T, name string) string {
	west, east := geo.Point{Lon: 70_000_000, Lat: 480_000_000}, geo.Point{Lon: 70_300_000, Lat: 480_100_000}
	f := &findings.Findings{
		Roads:    []findings.Road{{Way: 1<<53 + 1, Name: name, Line: []geo.Point{west, east}}},
		Stranded: []findings.Stranded{{At: west, People: 12}},
	}
	f.Summary.Name, f.Summary.Exits = name, []findings.Exit{{Name: name, At: [2]float64{7.03, 48.01}}}
	var page strings.Builder
	if err := preview.Write(&page, f, name); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestNamesStayText(t *testing.T) {
	if page := draw(t, `</script><b>"bold"`); strings.Contains(page, "<b>") || strings.Count(page, "</script>") != 2 {
		t.Error("a name became markup")
	}
}

func TestUnusedExitsAndHomesWithNoWayOutAreDrawn(t *testing.T) {
	page := draw(t, "east")
	for _, want := range []string{"<title>east</title>", "12 people with no way out", "Homes with no way out"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestTheAtlasLeadsFromARoadBackToItsIdAndPlace(t *testing.T) {
	_, text, _ := strings.Cut(draw(t, "east"), `id="atlas">`)
	var a svgmap.Atlas
	if err := json.NewDecoder(strings.NewReader(text)).Decode(&a); err != nil {
		t.Fatal(err)
	}
	road := a.Roads[0]
	lon := a.Middle[0] + (a.Corner[0]-a.Middle[0])*(2*float64(road.Line[0])/a.Width-1)
	lat := a.Middle[1] + (a.Corner[1]-a.Middle[1])*(1-2*float64(road.Line[1])/a.Height)
	if road.Way != "9007199254740993" || math.Abs(lon-7) > 1e-5 || math.Abs(lat-48) > 1e-5 {
		t.Errorf("way %s starts at [%v, %v]", road.Way, lon, lat)
	}
}

func TestANameThatIsNotUTF8IsMended(t *testing.T) {
	if !utf8.ValidString(draw(t, "Caf\xe9")) {
		t.Error("the page is not UTF-8")
	}
}
