// Package vector reads shapes and their attributes from GIS files.
package vector

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// feature is what every format is read into.
type feature struct {
	place fault.Place
	// fields holds the attributes as text. A null is "".
	fields   map[string]string
	polygons []geo.Polygon
	// others names the parts that enclose no ground, such as "Point".
	others []string
}

// ReadPolygons returns the polygons of the features whose every field named in where has one of the listed values.
// Points beside them are taken for labels and left out. A line is refused, since it may be part of the area's outline.
func ReadPolygons(file scenario.File, where map[string][]string) ([]geo.Polygon, error) {
	features, err := readFeatures(file)
	if err != nil {
		return nil, err
	}
	if len(features) == 0 {
		return nil, fault.Place{File: file.Path}.Errorf("the file has no features").Fix("export the area's polygons")
	}
	if features, err = filter(features, file, where); err != nil {
		return nil, err
	}
	var polygons []geo.Polygon
	others := map[string]int{}
	for _, f := range features {
		polygons = append(polygons, f.polygons...)
		for _, kind := range f.others {
			others[kind]++
		}
	}
	if len(polygons) == 0 {
		return nil, noPolygons(file.Path, others, len(where) > 0)
	}
	if i := slices.IndexFunc(features, feature.onlyLines); i >= 0 {
		return nil, features[i].place.Errorf("this is a line among polygons, and encloses no ground").
			Fix("redraw it as a polygon, or leave it out with where")
	}
	return polygons, nil
}

func (f feature) onlyLines() bool {
	hasLines := slices.Contains(f.others, "LineString") || slices.Contains(f.others, "MultiLineString")
	return hasLines && len(f.polygons) == 0
}

func noPolygons(path string, others map[string]int, filtered bool) error {
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(others)) {
		counts = append(counts, fmt.Sprintf("%d %s", others[kind], kind))
	}
	subject := "the file has"
	if filtered {
		subject = "the features that where keeps have"
	}
	problem := fault.Place{File: path}.Errorf("%s no polygons, only %s", subject, strings.Join(counts, ", "))
	if others["LineString"]+others["MultiLineString"] > 0 {
		return problem.Fix("if the lines are closed outlines, convert them with: %s -nlt MULTIPOLYGON", ogr2ogr(path))
	}
	return problem.Fix("name a file of polygons, or give the area as a bbox or a circle")
}

func ogr2ogr(path string) string {
	return fmt.Sprintf("ogr2ogr -f GeoJSON -t_srs EPSG:4326 out.geojson %q", path)
}

// readFeatures knows a format by its content, whatever the file is called.
func readFeatures(file scenario.File) ([]feature, error) {
	opened, err := usertext.Open(file.Path, file.Place)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	buffered := bufio.NewReader(opened)
	head, _ := buffered.Peek(buffered.Size()) // A short file is fine, and a failure comes back below.
	whole, source := fault.Place{File: file.Path}, file.Path
	switch format := usertext.Sniff(file.Path, head); format {
	case usertext.JSON, usertext.Text:
	case usertext.Gzip:
		return nil, whole.Errorf("this is %s", format).Fix("unpack it first")
	case usertext.Zip:
		source = "/vsizip/" + source
		fallthrough
	default:
		return nil, whole.Errorf("this is %s, and this version reads areas only from GeoJSON", format).
			Fix("convert it with: %s", ogr2ogr(source))
	}
	data, err := io.ReadAll(buffered)
	if err != nil {
		return nil, whole.Errorf("cannot %v", err).Fix("check the file")
	}
	return readGeoJSON(file.Path, usertext.Decode(data))
}

// Read reads a layer.
func Read(file scenario.File) (*Layer, error) {
	features, err := readFeatures(file)
	l, shared := &Layer{file: file}, &schema{positions: map[string]int{}, notation: '.'}
	for _, f := range features {
		for _, name := range slices.Sorted(maps.Keys(f.fields)) {
			if _, known := shared.positions[name]; !known {
				shared.positions[name], l.Fields = len(l.Fields), append(l.Fields, name)
			}
		}
		g := Feature{Polygons: f.polygons, Place: f.place, schema: shared}
		for _, name := range l.Fields {
			g.values = append(g.values, f.fields[name])
		}
		l.Features = append(l.Features, g)
	}
	return l, err
}
