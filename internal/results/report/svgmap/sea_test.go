package svgmap

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

func TestTheSeaLiesRightOfTheShore(t *testing.T) {
	island := line(-200, -200, 200, -200, 200, 200, -200, 200, -200, -200)
	lake := slices.Clone(island)
	slices.Reverse(lake)
	for name, c := range map[string]struct {
		shores   [][]geo.Point
		wet, dry []geo.Point
	}{
		"no coast": {nil, nil, line(0, 0)},
		"in pieces, out of order": {
			[][]geo.Point{line(0, 0, 0, 5000), line(0, -5000, 0, 0)}, line(500, 900, 500, -900), line(-500, 0),
		},
		"cut short": {[][]geo.Point{line(-1200, 0, 1200, 0)}, line(-1400, -100, 0, -900), line(1400, 100)},
		"round a cape": {
			[][]geo.Point{line(-5000, 500, -1000, 500, -1000, 5000)}, line(0, 0, 1300, 1000), line(-1300, 900),
		},
		"island":     {[][]geo.Point{island[2:], island[:3]}, line(900, 900), line(0, 0)},
		"inland sea": {[][]geo.Point{lake}, line(0, 0), line(900, 900)},
		"island off a coast": {
			[][]geo.Point{island, line(-900, -5000, -900, 5000)}, line(500, 0), line(0, 0, -1000, 0),
		},
		"island over the edge": {
			[][]geo.Point{line(0, 0, 5000, 0, 5000, 500, 0, 500, 0, 0)},
			line(-100, 0, 900, 900, 900, -900), line(900, 200),
		},
		"strait": {
			[][]geo.Point{line(-100, -5000, -100, 5000), line(100, 5000, 100, -5000)},
			line(0, 0), line(-500, 0, 500, 0),
		},
		"estuary that the map cuts off": {
			[][]geo.Point{line(-50, -5000, -50, 0), line(50, 0, 50, -5000)}, line(0, -500), line(0, 500, 500, -500),
		},
		"contradictory": {
			[][]geo.Point{line(-100, -5000, -100, 5000), line(100, -5000, 100, 5000)}, nil, line(0, 0, 500, 0, -500, 0),
		},
	} {
		fr := frameFor(town())
		rings := seaRings(&fr, c.shores, nil)
		for _, p := range slices.Concat(c.wet, c.dry) {
			if want := slices.Contains(c.wet, p); covers(rings, fr.place(p)) != want {
				t.Errorf("%s: at %v, want sea %v", name, plane.Project(p), want)
			}
		}
	}
}

func TestASeaThatWouldDrownTheTownIsLeftOut(t *testing.T) {
	fr, coast := frameFor(town()), [][]geo.Point{line(0, -5000, 0, 5000)}
	if seaRings(&fr, coast, []findings.Road{{Line: line(-500, 0, -600, 0)}}) == nil {
		t.Error("no sea beside a town on land")
	}
	if seaRings(&fr, coast, []findings.Road{{Line: line(500, 0, 600, 0)}}) != nil {
		t.Error("the town is drowned")
	}
}

func TestAnyShoresGiveRingsWithinTheFrame(t *testing.T) {
	random, fr := rand.New(rand.NewPCG(1, 2)), frameFor(town())
	for range 5000 {
		shores := make([][]geo.Point, random.IntN(5))
		for i := range shores {
			for range random.IntN(6) {
				shores[i] = append(shores[i], line(float64(700*(random.IntN(7)-3)), float64(570*(random.IntN(7)-3)))...)
			}
		}
		for _, s := range slices.Concat(seaRings(&fr, shores, town().Roads)...) {
			if !(s.X > -1 && s.X < fr.width+1 && s.Y > -1 && s.Y < fr.height+1) {
				t.Fatalf("%v gives %v", shores, s)
			}
		}
	}
}
