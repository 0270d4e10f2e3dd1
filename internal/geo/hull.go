package geo

import (
	"cmp"
	"slices"
)

// Hull returns the sides of the smallest convex shape that holds the points. It reorders them.
func Hull(points []XY) []Segment {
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

func turnsLeft(a, b, c XY) bool { return float64((b.X-a.X)*(c.Y-a.Y)) > float64((b.Y-a.Y)*(c.X-a.X)) }
