package hazard

import "github.com/clearway-sim/clearway/internal/geo"

// maskSide bounds a mask's columns and rows, and so the detail of an outline.
const maskSide = 320

// mask marks some squares of a small grid.
type mask struct {
	cols, rows int
	on         []bool
}

type square struct{ col, row int }

func newMask(cols, rows int) *mask { return &mask{cols, rows, make([]bool, cols*rows)} }

func (m *mask) index(s square) int { return s.row*m.cols + s.col }

func (m *mask) has(s square) bool {
	return s.col >= 0 && s.col < m.cols && s.row >= 0 && s.row < m.rows && m.on[m.index(s)]
}

// trace returns a polygon for each group of squares that share sides. place takes a column and a row.
func (m *mask) trace(place func(geo.XY) (geo.Point, bool)) (polygons []geo.Polygon) {
	grouped, walked := make([]bool, len(m.on)), make([]bool, len(m.on))
	for i, on := range m.on {
		if !on || grouped[i] {
			continue
		}
		// Every ring runs along some square's top. The group's first square is in its top row, so on its outer ring.
		var polygon geo.Polygon
		for _, s := range m.group(square{i % m.cols, i / m.cols}, grouped) {
			if walked[m.index(s)] || m.has(square{s.col, s.row - 1}) {
				continue
			}
			var ring []geo.Point
			for _, at := range simplifyRing(m.walk(s, walked)) {
				if p, ok := place(at); ok {
					ring = append(ring, p)
				}
			}
			if len(ring) >= 3 {
				polygon = append(polygon, ring)
			}
		}
		if polygon != nil {
			polygons = append(polygons, polygon)
		}
	}
	return polygons
}

func (m *mask) group(first square, grouped []bool) []square {
	group := []square{first}
	grouped[m.index(first)] = true
	for i := 0; i < len(group); i++ {
		col, row := group[i].col, group[i].row
		for _, s := range [...]square{{col + 1, row}, {col - 1, row}, {col, row + 1}, {col, row - 1}} {
			if m.has(s) && !grouped[m.index(s)] {
				group, grouped[m.index(s)] = append(group, s), true
			}
		}
	}
	return group
}

// walk follows an edge from a square's top, with the marked squares on its right, and returns each side's middle.
func (m *mask) walk(start square, walked []bool) (ring []geo.XY) {
	for s, dx, dy := start, 1, 0; ; {
		if dx == 1 {
			if walked[m.index(s)] {
				return ring
			}
			walked[m.index(s)] = true
		}
		ring = append(ring, geo.XY{X: float64(float64(2*s.col+1+dy) / 2), Y: float64(float64(2*s.row+1-dx) / 2)})
		ahead := square{s.col + dx, s.row + dy}
		switch left := (square{ahead.col + dy, ahead.row - dx}); {
		case !m.has(ahead):
			dx, dy = -dy, dx
		case m.has(left):
			s, dx, dy = left, dy, -dx
		default:
			s = ahead
		}
	}
}

// simplifyRing keeps a small ring whole, since it might otherwise shrink to a line.
func simplifyRing(ring []geo.XY) []geo.XY {
	const toleranceSquares = 0.6
	if simple := geo.Simplify(nil, append(ring, ring[0]), toleranceSquares); len(simple) >= 4 {
		return simple
	}
	return ring
}
