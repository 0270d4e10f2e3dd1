package hazard

import (
	"math"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/raster"
	"github.com/clearway-sim/clearway/internal/tick"
)

// arrival is the Field of a raster of times. Negative times and no-data never burn.
type arrival struct {
	*cells
	times  []float32
	timeOf func(float64) float64
	untilS float64
}

func (a *arrival) When(patch Patch, _ float64) Span {
	if patch == outside {
		return never
	}
	return spanOf(a.timeOf(float64(a.times[patch])), a.untilS)
}

func (h *Hazard) readArrival(warnings *fault.Warnings) error {
	grid, err := raster.Read(h.Source.File)
	if err != nil {
		return err
	}
	times := grid.Values
	first, last, burnt, zeros := math.Inf(1), 0.0, 0, 0
	for _, value := range times {
		if value >= 0 {
			first, last, burnt = min(first, float64(value)), max(last, float64(value)), burnt+1
		}
		if value == 0 {
			zeros++
		}
	}
	place := fault.Place{File: h.Source.Path}
	switch {
	case burnt == 0:
		return place.Errorf("every cell is no-data or negative, so the fire arrives nowhere").
			Fix("give a raster of the times at which it arrives")
	case h.timeOf(first) > tick.Longest.Seconds():
		return place.Errorf("its earliest time, %g, is more than 7 days into the run", first).
			Fix("check its unit, and count its times from the fire's start")
	case zeros > burnt/4:
		warnings.Add("fire-at-zero", 1, "The fire %q has the time 0 in %d%% of its cells; if 0 means unburnt, declare it "+
			"with gdal_translate -a_nodata 0.", h.Name, 100*zeros/burnt)
	}
	h.Field = &arrival{newCells(grid.Frame, func(cell int) bool { return times[cell] >= 0 }), times, h.timeOf, h.UntilS}
	h.FirstS, h.LastS = h.timeOf(first), h.timeOf(last)
	h.Bounds, _ = grid.Bounds()
	return nil
}
