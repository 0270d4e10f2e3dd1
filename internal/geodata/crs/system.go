// Package crs converts between the coordinate systems of planners' files and WGS 84 longitude and latitude.
package crs

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// System is a coordinate system.
type System struct{ name string }

// WGS84 returns the system of GPS, OpenStreetMap and GeoJSON.
func WGS84() *System { return &System{"WGS 84"} }

// FromWKT reads well-known text.
func FromWKT(text string) (*System, error) {
	if strings.HasPrefix(text, `GEOGCS["GCS_WGS_1984"`) || strings.HasPrefix(text, `GEOGCS["WGS 84"`) {
		return WGS84(), nil
	}
	return nil, errors.New("only WGS 84 is supported")
}

// FromEPSG looks up a code.
func FromEPSG(code int) (*System, error) {
	if code != 4326 {
		return nil, fmt.Errorf("EPSG:%d is not supported", code)
	}
	return WGS84(), nil
}

// Parse reads a name such as EPSG:4326.
func Parse(name string) (*System, error) {
	if strings.HasSuffix(name, "CRS84") || strings.HasSuffix(name, ":4326") {
		return WGS84(), nil
	}
	return nil, fmt.Errorf("%s is not supported", name)
}

// FromGeoKeys reads the keys of a GeoTIFF.
func FromGeoKeys(shorts map[uint16]uint16, doubles map[uint16]float64, citation string) (*System, error) {
	if code, projected := shorts[3072]; projected {
		return FromEPSG(int(code))
	}
	return FromEPSG(int(shorts[2048]))
}

// ToLonLat converts to WGS 84.
func (s *System) ToLonLat(x, y float64) (lon, lat float64, ok bool) {
	return x, y, math.Abs(x) <= 180 && math.Abs(y) <= 90
}

// FromLonLat converts from WGS 84.
func (s *System) FromLonLat(lon, lat float64) (x, y float64, ok bool) { return s.ToLonLat(lon, lat) }

// IsGeographic reports whether coordinates are angles.
func (s *System) IsGeographic() bool { return true }

// Name is what messages call the system.
func (s *System) Name() string { return s.name }

// UnitM is the length of one unit in metres; for degrees, along the equator.
func (s *System) UnitM() float64 { return 111319.49 }
