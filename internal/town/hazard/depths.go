package hazard

import (
	"math"
	"path/filepath"
	"slices"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/raster"
	"github.com/clearway-sim/clearway/internal/scenario"
)

const (
	// maxSeriesCells bounds all of a series' grids together. They take 2 GB.
	maxSeriesCells = 1_000_000_000
	// doubtfulDepthM is deeper than floods on land.
	doubtfulDepthM = 50
)

// millimetres is a depth, in half the memory of a float32. Deeper water than 65 m counts as that.
type millimetres uint16

// toMillimetres makes dry land of negative depths and of NaN.
func toMillimetres(depthM float64) millimetres {
	if depthM > 0 {
		return millimetres(min(float64(depthM*1000)+0.5, math.MaxUint16))
	}
	return 0
}

// depths is the Field of one or more grids. Each holds from its time until the next one's.
type depths struct {
	*cells
	grids  [][]millimetres
	timesS []float64
	untilS float64
	// deepest is each cell's greatest depth.
	deepest []millimetres
}

// When runs from the first grid that is deep enough to the end of the last, through any lull between waves.
func (d *depths) When(patch Patch, depthM float64) Span {
	least := max(1, toMillimetres(depthM))
	if patch == outside || d.deepest[patch] < least {
		return never
	}
	first, last := 0, len(d.grids)-1
	for d.grids[first][patch] < least {
		first++
	}
	for d.grids[last][patch] < least {
		last--
	}
	if last+1 == len(d.grids) {
		return spanOf(d.timesS[first], d.untilS)
	}
	return spanOf(d.timesS[first], min(d.timesS[last+1], d.untilS))
}

func (h *Hazard) readDepths(warnings *fault.Warnings) (err error) {
	steps := []timedFile{{h.Source.Path, h.AtS}}
	if h.Source.Form == scenario.DepthSeries {
		if steps, err = h.listSeries(); err != nil {
			return err
		}
	}
	d, deepestM := &depths{untilS: h.UntilS}, 0.0
	for i, step := range steps {
		file := h.Source.File
		file.Path = step.path
		grid, err := raster.Read(file)
		switch {
		case err != nil:
			return err
		case len(grid.Values)*len(steps) > maxSeriesCells:
			return file.Place.Errorf("%d grids of %d by %d cells are over the limit of 1,000 million cells in all",
				len(steps), grid.Cols, grid.Rows).Fix("use fewer times, or cut out the town with gdalwarp -te")
		case i == 0:
			d.cells = newCells(grid.Frame, func(cell int) bool { return d.deepest[cell] > 0 })
		case !grid.Matches(&d.frame):
			return fault.Place{File: step.path}.Errorf("its cells are not those of %s, the first of the series",
				filepath.Base(steps[0].path)).Fix("give them all one extent and size, with gdalwarp -te and -ts")
		}
		// A grid that has been replaced before the run starts plays no part.
		if i+1 == len(steps) || steps[i+1].atS > 0 {
			deepestM = max(deepestM, d.add(grid.Values, h.Source.UnitM, step.atS))
		}
	}
	if deepestM > doubtfulDepthM {
		warnings.Add("very-deep-flood", 1, "The flood %q is up to %.0f m deep; check its unit and its no-data value, "+
			"and that it holds depths above the ground, not water levels.", h.Name, deepestM)
	}
	h.Field, h.Survey = d, Survey{FirstS: d.timesS[0], LastS: slices.Max(d.timesS), Steps: len(steps), DeepestM: deepestM}
	h.Bounds, _ = d.frame.Bounds()
	return nil
}

func (d *depths) add(values []float32, unitM, atS float64) (deepestM float64) {
	grid := make([]millimetres, len(values))
	var deepest float32
	for cell, value := range values {
		if value > 0 {
			grid[cell], deepest = toMillimetres(float64(value)*unitM), max(deepest, value)
		}
	}
	switch d.grids, d.timesS = append(d.grids, grid), append(d.timesS, atS); len(d.grids) {
	case 1:
		d.deepest = grid
	case 2:
		d.deepest = slices.Clone(d.deepest)
		fallthrough
	default:
		for cell, depth := range grid {
			d.deepest[cell] = max(d.deepest[cell], depth)
		}
	}
	return float64(deepest) * unitM
}
