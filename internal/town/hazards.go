package town

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/hazard"
)

func (b *builder) readHazards() {
	for i := range b.Scenario.Hazards {
		h := hazard.Hazard{Hazard: &b.Scenario.Hazards[i], Index: int16(i)}
		if h.Source == nil {
			h.Cover(b.readArea(h.Area))
		} else if err := h.Read(&b.warnings); err != nil {
			b.fail(err)
			continue
		}
		if h.Kind == scenario.Flood && h.DeepestM < min(hazard.StallsM, h.FatalDepthM) {
			b.warnings.Add("harmless-flood", 1, "A flood is under %g m deep, which stops nothing; the first is %q.",
				hazard.StallsM, h.Name)
		}
		b.Hazards = append(b.Hazards, h)
	}
	slices.SortStableFunc(b.Hazards, func(x, y hazard.Hazard) int { return cmp.Compare(x.FirstS, y.FirstS) })
}

// arrivalAt returns when a hazard first reaches a place, or tick.Never.
func (b *builder) arrivalAt(p geo.Point) tick.Tick {
	first := tick.Never
	for i := range b.Hazards {
		first = min(first, b.Hazards[i].Arrival(p).At)
	}
	return first
}

func (b *builder) checkHazardsTouchMap() {
	for _, h := range b.Hazards {
		switch {
		case b.onMap(h.Extent()):
		case h.Source == nil:
			b.fail(b.areaOffMap(h.Area.Place, h.Extent()))
		case b.onMap(h.Bounds):
			b.warnings.Add("hazard-misses-town", 1, "The file of the hazard %q lies on the map, but the hazard reaches "+
				"no road or home.", h.Name)
		default:
			b.fail(b.hazardOffMap(h))
		}
		if h.FirstS >= b.Scenario.DurationS {
			b.warnings.Add("hazard-after-end", 1, "The hazard %q comes after the run's duration, so only its warning "+
				"can have any effect.", h.Name)
		}
	}
}

func (b *builder) hazardOffMap(h hazard.Hazard) error {
	center := h.Bounds.Center()
	err := h.Source.Place.Errorf("%s misses every road and home of the map: it covers %v, centred %.1f km from the "+
		"map's extent %v", h.Source.Path, h.Bounds, b.extent.DistanceM(center)/1000, b.extent)
	if b.fitsSwapped(center) {
		return err.Fix("its coordinates look swapped: export it with longitude first")
	}
	return err.Fix("check its coordinate system, or use a map that covers it")
}
