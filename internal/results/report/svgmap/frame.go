package svgmap

import (
	"math"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

const (
	// widthUnits is fine enough that whole units look smooth at the page's greatest zoom.
	widthUnits = 10_000
	// The map's height as a share of its width stays within these, to suit a screen and a sheet of paper.
	flattest, tallest = 0.5, 0.8
	// roomAround is the map's size over that of its focus.
	roomAround = 1.14
	narrowestM = 400
)

// spot is a position in the map's units, right and down from its top left corner.
type spot = geo.XY

// frame is the part of the earth that the map shows.
type frame struct {
	plane         geo.Plane
	unitsPerM     float64
	width, height float64
}

func frameFor(f *findings.Findings) frame {
	focus := f.Backdrop.Focus
	if focus == (geo.Box{}) {
		focus = boundsOf(f.Roads)
	}
	plane := geo.PlaneAt(focus.SouthWest.Toward(focus.NorthEast, 0.5))
	corner := plane.Project(focus.NorthEast)
	widthM, heightM := math.Abs(corner.X)*(2*roomAround), math.Abs(corner.Y)*(2*roomAround)
	widthM = max(widthM, heightM/tallest, narrowestM)
	shape := max(flattest, heightM/widthM)
	return frame{plane, widthUnits / widthM, widthUnits, math.Round(widthUnits * shape)}
}

// boundsOf measures from one of the points, so that a town on the date line stays in one piece.
func boundsOf(roads []findings.Road) geo.Box {
	if len(roads) == 0 || len(roads[0].Line) == 0 {
		return geo.Box{}
	}
	plane := geo.PlaneAt(roads[0].Line[0])
	var low, high geo.XY
	for i := range roads {
		for _, p := range roads[i].Line {
			at := plane.Project(p)
			low = geo.XY{X: min(low.X, at.X), Y: min(low.Y, at.Y)}
			high = geo.XY{X: max(high.X, at.X), Y: max(high.Y, at.Y)}
		}
	}
	return geo.Box{SouthWest: plane.Unproject(low), NorthEast: plane.Unproject(high)}
}

func (fr *frame) place(p geo.Point) spot {
	at := fr.plane.Project(p)
	return spot{
		X: float64(fr.width/2) + float64(at.X*fr.unitsPerM),
		Y: float64(fr.height/2) - float64(at.Y*fr.unitsPerM),
	}
}

// pointAt is the inverse of place.
func (fr *frame) pointAt(s spot) geo.Point {
	east, north := s.X-float64(fr.width/2), float64(fr.height/2)-s.Y
	return fr.plane.Unproject(geo.XY{X: east / fr.unitsPerM, Y: north / fr.unitsPerM})
}

// Extent lets a script turn the map's units into degrees.
type Extent struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Middle and Corner are the longitude and latitude of the map's middle and of its top right.
	Middle [2]float64 `json:"middle"`
	Corner [2]float64 `json:"corner"`
}

func (fr *frame) extent() Extent {
	e := Extent{Width: fr.width, Height: fr.height}
	e.Middle[0], e.Middle[1] = fr.pointAt(spot{X: fr.width / 2, Y: fr.height / 2}).Degrees()
	e.Corner[0], e.Corner[1] = fr.pointAt(spot{X: fr.width}).Degrees()
	return e
}

func (fr *frame) placeAll(into []spot, line []geo.Point) []spot {
	for _, p := range line {
		into = append(into, fr.place(p))
	}
	return into
}

// beyond has a bit for each edge that a spot lies outside. Spots that share a bit have nothing visible between them.
func (fr *frame) beyond(s spot) (edges uint8) {
	if s.X < 0 {
		edges |= 1
	} else if s.X > fr.width {
		edges |= 2
	}
	if s.Y < 0 {
		edges |= 4
	} else if s.Y > fr.height {
		edges |= 8
	}
	return edges
}

func (fr *frame) holds(s spot) bool { return fr.beyond(s) == 0 }

// clip returns the part of the segment from a to b that is in the frame.
func (fr *frame) clip(a, b spot) (from, to spot, visible bool) {
	dx, dy := b.X-a.X, b.Y-a.Y
	enter, leave := 0.0, 1.0
	for _, edge := range [4][2]float64{{-dx, a.X}, {dx, fr.width - a.X}, {-dy, a.Y}, {dy, fr.height - a.Y}} {
		switch toward, room := edge[0], edge[1]; {
		case toward < 0:
			enter = max(enter, room/toward)
		case toward > 0:
			leave = min(leave, room/toward)
		case room < 0:
			return a, b, false
		}
	}
	along := func(share float64) spot { return spot{X: a.X + float64(dx*share), Y: a.Y + float64(dy*share)} }
	return along(enter), along(leave), enter < leave
}
