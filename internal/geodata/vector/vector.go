// Package vector reads shapes and their attributes from GIS files and tables, into WGS 84.
package vector

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/shape"
	"github.com/clearway-sim/clearway/internal/geodata/table"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
	"github.com/clearway-sim/clearway/internal/words"
)

// Read reads a layer from GeoJSON, a Shapefile, KML, KMZ, a GeoPackage, delimited text or an xlsx workbook. It knows
// the format by its content, whatever the file is called.
func Read(file scenario.File) (*Layer, error) {
	opened, err := usertext.Open(file.Path, file.Place)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	var set *shape.Set
	notation := table.DecimalPoint
	if IsTable(opened) {
		set, notation, err = readTable(file, opened)
	} else {
		set, err = readShapes(file, opened)
	}
	if err != nil {
		return nil, err
	}
	return newLayer(file, set, notation)
}

func newLayer(file scenario.File, set *shape.Set, notation table.Notation) (*Layer, error) {
	locator, err := locatorFor(file, set)
	if err != nil {
		return nil, err
	}
	shared := &schema{positions: map[string]int{}, notation: notation}
	for i, name := range set.Fields {
		shared.positions[name] = i
	}
	l := &Layer{Fields: set.Fields, Features: make([]Feature, len(set.Records)), file: file, notation: notation}
	for i, record := range set.Records {
		f := &l.Features[i]
		*f = Feature{Place: record.Place, values: record.Values, schema: shared}
		if problem := locator.fill(f, record.Shape); problem != nil {
			problem.Place = f.Place
			return nil, problem
		}
		if len(f.Points)+len(f.Lines)+len(f.Polygons) == 0 {
			set.Warnings.Add("features-without-shape", 1, "Some features have no point, line or polygon, first %v.", f.Place)
		}
	}
	if err := locator.Check(); err != nil {
		return nil, err
	}
	locator.warnIfOverruled(&set.Warnings)
	l.Warnings = set.Warnings.List()
	return l, nil
}

// ReadPolygons returns the areas of the features whose every field named in where has one of the listed values.
func ReadPolygons(file scenario.File, where map[string][]string, warnings *fault.Warnings) ([]geo.Polygon, error) {
	layer, err := Read(file)
	if err != nil {
		return nil, err
	}
	warnings.Merge(layer.Warnings)
	if len(layer.Features) == 0 {
		return nil, fault.Place{File: file.Path}.Errorf("the file has no features").Fix("export the area's polygons")
	}
	if err := layer.Filter(where); err != nil {
		return nil, err
	}
	var polygons []geo.Polygon
	for _, f := range layer.Features {
		polygons = append(polygons, f.Areas()...)
	}
	if len(polygons) == 0 {
		return nil, layer.noPolygons(len(where) > 0)
	}
	// Points are taken for labels, but an open line may be a part of the outline.
	if i := slices.IndexFunc(layer.Features, Feature.leavesGap); i >= 0 {
		return nil, layer.Features[i].Place.Errorf("this has an open line among polygons, which encloses no ground").
			Fix("join its pieces into a polygon, as QGIS's Polygonize does, or leave it out with where")
	}
	return polygons, nil
}

func (f Feature) leavesGap() bool {
	return len(f.Polygons) == 0 && slices.ContainsFunc(f.Lines, func(line []geo.Point) bool { return !closed(line) })
}

func (l *Layer) noPolygons(filtered bool) error {
	points, lines := 0, 0
	for _, f := range l.Features {
		points, lines = points+len(f.Points), lines+len(f.Lines)
	}
	subject, whole := "the file has", fault.Place{File: l.file.Path}
	if filtered {
		subject = "the features that where keeps have"
	}
	if lines > 0 {
		return whole.Errorf("%s no polygons, only %s", subject, words.Plural(lines, "open line", "open lines")).
			Fix("close each outline, so that it ends where it starts")
	}
	return whole.Errorf("%s no polygons, only %s", subject, words.Plural(points, "point", "points")).
		Fix("name a file of polygons, or give the area as a bbox or a circle")
}
