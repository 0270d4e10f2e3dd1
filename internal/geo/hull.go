package geo

import (
	"cmp"
	"slices"
)

// Hull returns the sides of the smallest convex shape that holds the points.
func Hull(points []XY) []Segment {
	points = outerPoints(points)
	slices.SortFunc(points, func(a, b XY) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	var sides []Segment
	for range 2 {
		var chain []XY
		for _, p := range points {
			for len(chain) >= 2 && !turnsLeft(chain[len(chain)-2], chain[len(chain)-1], p) {
				chain = chain[:len(chain)-1]
			}
			chain = append(chain, p)
		}
		for i := 1; i < len(chain); i++ {
			sides = append(sides, Segment{chain[i-1], chain[i]})
		}
		slices.Reverse(points)
	}
	return sides
}

// outerPoints leaves out those that lie well within the octagon of the furthest ones, which on a map is nearly all.
func outerPoints(points []XY) (outer []XY) {
	if len(points) == 0 {
		return nil
	}
	corners, furthest := [8]XY{}, [8]float64{}
	for i, p := range points {
		for way, reach := range [8]float64{p.X, p.X + p.Y, p.Y, p.Y - p.X, -p.X, -p.X - p.Y, -p.Y, p.X - p.Y} {
			if i == 0 || reach > furthest[way] {
				corners[way], furthest[way] = p, reach
			}
		}
	}
	ring := slices.Compact(append(corners[:], corners[0]))
	for _, p := range points {
		// This is far more than any error of rounding.
		const clearM2 = 1
		isInner := len(ring) > 1
		for i := 1; isInner && i < len(ring); i++ {
			a, b := ring[i-1], ring[i]
			isInner = float64((b.X-a.X)*(p.Y-a.Y)) > float64((b.Y-a.Y)*(p.X-a.X))+clearM2
		}
		if !isInner {
			outer = append(outer, p)
		}
	}
	return outer
}

func turnsLeft(a, b, c XY) bool { return float64((b.X-a.X)*(c.Y-a.Y)) > float64((b.Y-a.Y)*(c.X-a.X)) }
