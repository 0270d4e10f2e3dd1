// Package vector reads shapes and their attributes from GIS files.
package vector

import (
	"errors"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// ReadPolygons returns the polygons of the features whose every field named in where has one of the listed values.
func ReadPolygons(file scenario.File, where map[string][]string) ([]geo.Polygon, error) {
	return nil, errors.ErrUnsupported
}
