package svgmap

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

// seaRings returns rings that, filled by the even-odd rule, cover the sea within the frame. A map file holds only
// scraps of coast, so this is a guess: it returns nothing if the scraps contradict each other or would drown the town.
func seaRings(fr *frame, shores [][]geo.Point, roads []findings.Road) [][]spot {
	var rings, crossings [][]spot
	var chains [][]spot
	for _, chain := range joinShores(shores) {
		chains = append(chains, fr.placeAll(nil, chain))
	}
	for _, spots := range fr.bridgeGaps(chains) {
		if !isClosed(spots) {
			crossings = append(crossings, fr.crossings(fr.prolong(spots))...)
		} else if out := slices.IndexFunc(spots, func(s spot) bool { return !fr.holds(s) }); out >= 0 {
			crossings = append(crossings, fr.crossings(slices.Concat(spots[out:], spots[1:out+1]))...)
		} else {
			rings = append(rings, spots)
		}
	}
	if len(crossings) > 0 {
		closed, ok := fr.closeAlongEdges(crossings)
		if !ok {
			return nil
		}
		rings = append(rings, closed...)
	} else if len(rings) > 0 && largestIsIsland(rings) {
		corners := fr.corners()
		rings = append(rings, corners[:])
	}
	if drowns(fr, rings, roads) {
		return nil
	}
	return rings
}

// edgeNear numbers the edges clockwise from the top.
func (fr *frame) edgeNear(s spot) int {
	gaps := []float64{s.Y, fr.width - s.X, fr.height - s.Y, s.X}
	return slices.Index(gaps, slices.Min(gaps))
}

// around says how far clockwise a spot on an edge lies, from 0 at the top left corner to 4.
func (fr *frame) around(s spot) float64 {
	return [4]float64{s.X / fr.width, 1 + s.Y/fr.height, 3 - s.X/fr.width, 4 - s.Y/fr.height}[fr.edgeNear(s)]
}

func (fr *frame) corners() [4]spot {
	return [4]spot{{}, {X: fr.width}, {X: fr.width, Y: fr.height}, {Y: fr.height}}
}

// crossings cuts a line that starts and ends outside the frame into its passages from edge to edge.
func (fr *frame) crossings(spots []spot) (passages [][]spot) {
	var passage []spot
	for i := 1; i < len(spots); i++ {
		if from, to, visible := fr.clip(spots[i-1], spots[i]); visible {
			if passage == nil {
				passage = append(passage, from)
			}
			passage = append(passage, to)
		}
		if passage != nil && !fr.holds(spots[i]) {
			passages, passage = append(passages, passage), nil
		}
	}
	return passages
}

// closeAlongEdges joins each crossing to the next one clockwise, which keeps the sea on the right.
func (fr *frame) closeAlongEdges(crossings [][]spot) (rings [][]spot, ok bool) {
	type end struct {
		around   float64
		crossing int
		leaves   bool
	}
	var ends []end
	for i, c := range crossings {
		ends = append(ends, end{fr.around(c[len(c)-1]), i, true}, end{fr.around(c[0]), i, false})
	}
	slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(a.around, b.around) })
	next := make([]int, len(crossings))
	for i, e := range ends {
		following := ends[(i+1)%len(ends)]
		if e.leaves == following.leaves {
			return nil, false
		}
		if !e.leaves {
			continue
		}
		if i+1 == len(ends) {
			following.around += 4
		}
		for corner := int(e.around) + 1; float64(corner) <= following.around; corner++ {
			crossings[e.crossing] = append(crossings[e.crossing], fr.corners()[corner%4])
		}
		next[e.crossing] = following.crossing
	}
	for first := range crossings {
		var ring []spot
		for i := first; crossings[i] != nil; i = next[i] {
			ring, crossings[i] = append(ring, crossings[i]...), nil
		}
		if ring != nil {
			rings = append(rings, ring)
		}
	}
	return rings, true
}

func largestIsIsland(rings [][]spot) bool {
	var island, lake float64
	for _, ring := range rings {
		size := area(ring)
		island, lake = max(island, -size), max(lake, size)
	}
	return island > lake
}

// area is negative for a ring that runs anticlockwise on the page.
func area(ring []spot) float64 {
	twice := 0.0
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		twice += float64(a.X*b.Y) - float64(b.X*a.Y)
	}
	return twice / 2
}

// drowns reports whether over a fifth of a sample of roads would start at sea, which is more than bridges explain.
func drowns(fr *frame, rings [][]spot, roads []findings.Road) bool {
	const sample = 200
	var seen, wet int
	for i := 0; i < len(roads); i += 1 + len(roads)/sample {
		if len(roads[i].Line) == 0 {
			continue
		}
		if s := fr.place(roads[i].Line[0]); fr.holds(s) {
			seen++
			if covers(rings, s) {
				wet++
			}
		}
	}
	return 5*wet > seen
}

func covers(rings [][]spot, s spot) (inside bool) {
	for _, ring := range rings {
		a := ring[len(ring)-1]
		for _, b := range ring {
			if (a.Y > s.Y) != (b.Y > s.Y) && s.X < a.X+(s.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
				inside = !inside
			}
			a = b
		}
	}
	return inside
}
