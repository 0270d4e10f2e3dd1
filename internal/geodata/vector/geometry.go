package vector

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// rings is a GeoJSON polygon: rings of positions, each of two or more numbers.
type rings [][][]float64

func (f *feature) addGeometry(g *object) error {
	if g == nil {
		f.others = append(f.others, "without geometry")
		return nil
	}
	if err := g.checkCRS(f.place); err != nil {
		return err
	}
	switch g.Type {
	case "Polygon", "MultiPolygon":
		return f.addPolygons(g)
	case "GeometryCollection":
		if len(g.Geometries) == 0 {
			f.others = append(f.others, "empty "+g.Type)
		}
		for i := range g.Geometries {
			if err := f.addGeometry(&g.Geometries[i]); err != nil {
				return err
			}
		}
	case "Point", "MultiPoint", "LineString", "MultiLineString":
		f.others = append(f.others, g.Type)
	default:
		return f.place.Errorf("the type is %s, so this is JSON but not GeoJSON", usertext.Quote(g.Type)).
			Fix("if it is Esri JSON or TopoJSON, convert it with: %s", ogr2ogr(f.place.File))
	}
	return nil
}

func (f *feature) addPolygons(g *object) error {
	parts := make([]rings, 1)
	var target any = &parts[0]
	if g.Type == "MultiPolygon" {
		target = &parts
	}
	// Unmarshal would take a null for 0.
	if json.Unmarshal(g.Coordinates, target) != nil || bytes.Contains(g.Coordinates, []byte("null")) {
		return f.place.Errorf("the coordinates are not those of a %s", g.Type).
			Fix("give lists of rings, each a list of [longitude, latitude] numbers")
	}
	parts = slices.DeleteFunc(parts, func(part rings) bool { return len(part) == 0 })
	if len(parts) == 0 {
		f.others = append(f.others, "empty "+g.Type)
	}
	for _, part := range parts {
		polygon := make(geo.Polygon, len(part))
		for i, positions := range part {
			var err error
			if polygon[i], err = f.ring(positions); err != nil {
				return err
			}
		}
		f.polygons = append(f.polygons, polygon)
	}
	return nil
}

func (f *feature) ring(positions [][]float64) ([]geo.Point, error) {
	ring := make([]geo.Point, len(positions))
	for i, position := range positions {
		if len(position) < 2 {
			return nil, f.place.Errorf("the position %v is too short", position).Fix("give [longitude, latitude]")
		}
		var ok bool
		if ring[i], ok = geo.FromDegrees(position[0], position[1]); !ok {
			return nil, f.offEarth(position[0], position[1])
		}
	}
	if len(ring) < 3 || len(ring) == 3 && slices.Equal(positions[0], positions[2]) {
		return nil, f.place.Errorf("a ring has fewer than three corners").Fix("redraw or remove it")
	}
	return ring, nil
}

func (f *feature) offEarth(lon, lat float64) error {
	problem := f.place.Errorf("[%.10g, %.10g] is not on the earth", lon, lat)
	if _, fits := geo.FromDegrees(lat, lon); fits {
		problem.Cause += ", but would be with its numbers swapped"
		return problem.Fix("put longitude first")
	}
	if math.Abs(lon) > 360 || math.Abs(lat) > 360 {
		problem.Cause += ", and looks like projected metres or feet"
		return problem.Fix("convert it with: %s -s_srs EPSG:CODE, where CODE is the file's own", ogr2ogr(f.place.File))
	}
	return problem.Fix("give longitudes from -180 to 180 and latitudes from -90 to 90")
}
