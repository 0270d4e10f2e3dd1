package vector

import (
	"cmp"
	"math"
	"path/filepath"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/crs"
	"github.com/clearway-sim/clearway/internal/geodata/shape"
	"github.com/clearway-sim/clearway/internal/geodata/table"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// missingPrj stands for the name of the coordinate system of a Shapefile that has lost it.
const missingPrj = "no .prj"

// Locator puts a file's coordinates on the earth.
type Locator struct {
	file scenario.File
	// system is nil where none is named, and the coordinates must be WGS 84 degrees.
	system    *crs.System
	projected bool
	// overruled is the scenario's system, where the file has its own.
	overruled *crs.System

	count int
	first shape.XY
	// beyondDegrees is set once a position is too large for degrees.
	beyondDegrees bool
}

// NewLocator serves a file that names no coordinate system of its own.
func NewLocator(file scenario.File) (*Locator, error) {
	l := &Locator{file: file}
	if file.CRS != "" {
		var err error
		if l.system, err = crs.Parse(file.CRS); err != nil {
			return nil, file.Place.Errorf("%v", err).Fix("%s -s_srs %q", shape.Convert(file.Path), file.CRS)
		}
		l.projected = !l.system.IsGeographic()
	}
	return l, nil
}

func locatorFor(file scenario.File, set *shape.Set) (*Locator, error) {
	l, err := NewLocator(file)
	if err != nil {
		return nil, err
	}
	if set.CRSName == missingPrj && l.system == nil {
		set.Warnings.Add("shapefile-no-prj", 1, "%s has no .prj file, and was taken to be in WGS 84 degrees.",
			filepath.Base(file.Path))
	}
	if set.CRSName == missingPrj || set.CRSName+set.CRSText == "" {
		return l, nil
	}
	own, err := ownSystem(set)
	switch {
	case err == nil:
		l.system, l.overruled, l.projected = own, l.system, !own.IsGeographic()
	case l.system != nil:
		set.Warnings.Add("crs-replaced", 1, "%s was read as %s, since its own coordinate system is of no use: %v.",
			filepath.Base(file.Path), file.CRS, err)
	default:
		source := file.Path
		if strings.EqualFold(filepath.Ext(source), ".zip") {
			source = "/vsizip/" + source
		}
		return nil, fault.Place{File: file.Path}.Errorf("%v", err).Fix("%s", shape.Convert(source))
	}
	return l, nil
}

func ownSystem(set *shape.Set) (*crs.System, error) {
	if set.CRSName != "" {
		if system, err := crs.Parse(set.CRSName); err == nil || set.CRSText == "" {
			return system, err
		}
	}
	return crs.FromWKT(set.CRSText)
}

// FromCells reads the point of a table's row.
func (l *Locator) FromCells(t *table.Table, xColumn, yColumn int) (geo.Point, error) {
	if l.system == nil { // Most long tables are in degrees, and are spared the calls below.
		lon, errLon := t.Degrees(xColumn)
		lat, errLat := t.Degrees(yColumn)
		if p, ok := geo.FromDegrees(lon, lat); ok && errLon == nil && errLat == nil {
			return p, nil
		}
	}
	at, err := l.readCells(t, xColumn, yColumn)
	if err != nil {
		return geo.Point{}, err
	}
	p, ok := l.locate(at)
	if !ok {
		problem := l.offEarth(at)
		problem.Place = t.RowPlace()
		return p, problem
	}
	return p, nil
}

func (l *Locator) readCells(t *table.Table, xColumn, yColumn int) (at shape.XY, err error) {
	if l.projected {
		if at.X, err = t.Projected(xColumn); err == nil {
			at.Y, err = t.Projected(yColumn)
		}
	} else if at.X, err = t.Degrees(xColumn); err == nil {
		at.Y, err = t.Degrees(yColumn)
	}
	return at, err
}

func (l *Locator) locate(at shape.XY) (geo.Point, bool) {
	if l.system == nil {
		return geo.FromDegrees(at.X, at.Y)
	}
	if l.count++; l.count == 1 {
		l.first = at
	}
	l.beyondDegrees = l.beyondDegrees || math.Abs(at.X) > 180 || math.Abs(at.Y) > 90
	return convert(l.system, at)
}

func convert(system *crs.System, at shape.XY) (geo.Point, bool) {
	lon, lat, ok := system.ToLonLat(at.X, at.Y)
	p, onEarth := geo.FromDegrees(lon, lat)
	return p, ok && onEarth
}

func (l *Locator) offEarth(at shape.XY) *fault.Input {
	problem := fault.Place{}.Errorf("[%.10g, %.10g] is not on the earth", at.X, at.Y)
	_, fitsSwapped := geo.FromDegrees(at.Y, at.X)
	switch {
	case l.projected:
		problem.Cause += " in " + l.system.Name()
		return problem.Fix("check the coordinate system, and that the easting comes first")
	case fitsSwapped:
		problem.Cause += ", but would be with its numbers swapped"
		return problem.Fix("put longitude first, or swap the two columns' headers")
	case math.Abs(at.X) <= 360 && math.Abs(at.Y) <= 360:
		return problem.Fix("give longitudes from -180 to 180 and latitudes from -90 to 90")
	case l.system != nil:
		problem.Cause += ": it looks like metres or feet, but " + l.system.Name() + " is in degrees"
		return problem.Fix("correct the coordinate system, or %s -s_srs EPSG:CODE", shape.Convert(l.file.Path))
	}
	problem.Cause += ": it looks like metres or feet, and the file names no coordinate system"
	return problem.Fix(`name it beside file:, as in crs: "EPSG:32610"`)
}

// Check refuses degrees that were taken for metres or feet. Call it after the last position.
func (l *Locator) Check() error {
	if !l.projected || l.count == 0 || l.beyondDegrees {
		return nil
	}
	return fault.Place{File: l.file.Path}.
		Errorf("every position looks like degrees, such as [%.10g, %.10g], but %s is in metres or feet",
			l.first.X, l.first.Y, l.system.Name()).Fix("remove crs:, or correct the file's coordinate system")
}

func (l *Locator) warnIfOverruled(warnings *fault.Warnings) {
	const sameM = 2
	if l.overruled == nil || l.count == 0 {
		return
	}
	own, _ := convert(l.system, l.first)
	if given, ok := convert(l.overruled, l.first); !ok || geo.DistanceM(own, given) > sameM {
		warnings.Add("crs-ignored", 1, "%s names its own coordinate system, %s, so crs: %s was ignored.",
			filepath.Base(l.file.Path), l.system.Name(), l.file.CRS)
	}
}

// fill gives a feature its shape. The problem has no place.
func (l *Locator) fill(f *Feature, s shape.Shape) (problem *fault.Input) {
	locateAll := func(positions []shape.XY) []geo.Point {
		if len(positions) == 0 {
			return nil
		}
		points := make([]geo.Point, len(positions))
		for i := 0; i < len(points) && problem == nil; i++ {
			var ok bool
			if points[i], ok = l.locate(positions[i]); !ok {
				problem = l.offEarth(positions[i])
			}
		}
		return points
	}
	f.Points = locateAll(s.Points)
	for _, line := range s.Lines {
		f.Lines = append(f.Lines, locateAll(line))
	}
	for _, rings := range s.Polygons {
		polygon := make(geo.Polygon, len(rings))
		for i, ring := range rings {
			if polygon[i] = locateAll(ring); len(ring) < 3 || len(ring) == 3 && ring[0] == ring[2] {
				return cmp.Or(problem, fault.Place{}.Errorf("a ring has fewer than three corners").Fix("redraw or remove it"))
			}
		}
		f.Polygons = append(f.Polygons, polygon)
	}
	return problem
}
