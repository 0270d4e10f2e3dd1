package streetmap

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clearway-sim/clearway/internal/geo"
)

func TestTheIndexFindsWhatTestingEveryPointFinds(t *testing.T) {
	s, random := newSketch(), rand.New(rand.NewPCG(3, 4))
	scatter := func(n int) (points []geo.Point) {
		for range n {
			points = append(points, s.at(float64(random.IntN(2000)-1000), float64(random.IntN(2000)-1000)))
		}
		return points
	}
	for range 200 {
		points, ring := scatter(random.IntN(200)), scatter(3+random.IntN(6))
		var edges []edge
		for i := range ring {
			edges = append(edges, edge{s.plane.Project(ring[i]), s.plane.Project(ring[(i+1)%len(ring)])})
		}
		var got, want []int32
		for i, point := range points {
			if encloses(edges, s.plane.Project(point)) {
				want = append(want, int32(i))
			}
		}
		newPointIndex(s.plane, points).eachInside([][]geo.Point{ring}, func(i int32) { got = append(got, i) })
		slices.Sort(got)
		same(t, "inside", got, want)
	}
}
