package hazard

import (
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/tick"
)

const mostStages = 10

// Stage is all the ground that a hazard has made dangerous by some time. It has no polygons if that is everywhere.
type Stage struct {
	// UntilS is when the last of that ground is safe again, or +Inf.
	AtS, UntilS float64
	Polygons    []geo.Polygon
}

// Stages outlines the hazard for drawing, at a few times from its first arrival in a view to its last.
func (h *Hazard) Stages(view geo.Box) (stages []Stage) {
	if h.Source == nil {
		return []Stage{{h.AtS, h.UntilS, h.Extent().Outline()}}
	}
	l := latticeOver(view, h.Bounds)
	spans := make([]Span, len(l.on))
	var arrivals []tick.Tick
	for i := range spans {
		p, _ := l.place(geo.XY{X: float64(i%l.cols) + 0.5, Y: float64(i/l.cols) + 0.5})
		if spans[i] = h.Arrival(p); spans[i] != never {
			arrivals = append(arrivals, spans[i].At)
		}
	}
	if len(arrivals) == 0 {
		return h.unseen()
	}
	for _, at := range stageTimes(arrivals) {
		var until tick.Tick
		for i, span := range spans {
			if l.on[i] = span.At <= at; l.on[i] {
				until = max(until, span.Until)
			}
		}
		stage := Stage{at.Seconds(), until.Seconds(), l.trace(l.place)}
		if until == tick.Never {
			stage.UntilS = math.Inf(1)
		}
		if !h.Source.IsTimed() {
			stage.AtS, stage.UntilS = h.AtS, h.UntilS
		}
		stages = append(stages, stage)
	}
	return stages
}

// unseen stands for a hazard that is too small, shallow or far off to show in the view.
func (h *Hazard) unseen() []Stage {
	outline := h.Extent().Outline()
	if len(outline) == 0 {
		// No polygons would mean everywhere, so this one encloses nothing.
		outline = geo.Box{SouthWest: h.Bounds.SouthWest, NorthEast: h.Bounds.SouthWest}.Outline()
	}
	return []Stage{{h.FirstS, h.UntilS, outline}}
}

// stageTimes picks times between which about as much ground is struck, or every time if there are few.
func stageTimes(arrivals []tick.Tick) []tick.Tick {
	slices.Sort(arrivals)
	times := make([]tick.Tick, mostStages)
	for i := range times {
		times[i] = arrivals[i*(len(arrivals)-1)/(mostStages-1)]
	}
	if all := slices.Compact(arrivals); len(all) <= mostStages {
		return all
	}
	return slices.Compact(times)
}

// lattice is a mask that lies on the ground.
type lattice struct {
	*mask
	plane  geo.Plane
	corner geo.XY
	sideM  float64
}

// latticeOver covers what bounds has in common with a view and its surroundings.
func latticeOver(view, bounds geo.Box) lattice {
	plane := geo.PlaneAt(view.Center())
	corners := func(box geo.Box) (sw, ne geo.XY) { return plane.Project(box.SouthWest), plane.Project(box.NorthEast) }
	sw, ne := corners(view)
	marginM := max(500, float64(sw.DistanceM(ne)/8))
	low, high := corners(bounds)
	if low.X > high.X {
		// The file reaches round the far side of the earth.
		low.X, high.X = math.Inf(-1), math.Inf(1)
	}
	sw = geo.XY{X: max(sw.X-marginM, low.X), Y: max(sw.Y-marginM, low.Y)}
	widthM, heightM := max(1, min(ne.X+marginM, high.X)-sw.X), max(1, min(ne.Y+marginM, high.Y)-sw.Y)
	sideM := max(widthM, heightM) / maskSide
	return lattice{newMask(int(math.Ceil(widthM/sideM)), int(math.Ceil(heightM/sideM))), plane, sw, sideM}
}

func (l lattice) place(at geo.XY) (geo.Point, bool) {
	return l.plane.Unproject(geo.XY{X: l.corner.X + float64(at.X*l.sideM), Y: l.corner.Y + float64(at.Y*l.sideM)}), true
}
