package crs

import (
	"fmt"
	"math"
)

// helmert is a shift in the order and units of TOWGS84: three translations in metres, three rotations of the
// position vector in seconds of arc, and a change of scale in parts per million.
type helmert [7]float64

// shifts holds a datum's shifts. Old datums are warped, so each region has its own.
type shifts struct {
	regions  []region
	inMetres bool // whether the boxes are on the projection's plane rather than in degrees
}

type region struct {
	helmert
	west, south, east, north float64
	accuracyM                float64 // negative if unknown
	offshore                 bool
}

func oneShift(h helmert) shifts { return shifts{regions: []region{{helmert: h}}} }

// move reports whether points on the given ellipsoid differ from those of WGS 84 anywhere.
func (s shifts) move(shape ellipsoid) bool {
	for _, r := range s.regions {
		if r.helmert != (helmert{}) || !shape.matches(wgs84Shape()) {
			return true
		}
	}
	return false
}

// at returns the shift of the best region that holds a point, or else of the nearest.
func (s shifts) at(x, y float64) *helmert {
	if len(s.regions) == 1 {
		return &s.regions[0].helmert
	}
	var best *region
	for i := range s.regions {
		r := &s.regions[i]
		if x >= r.west && x <= r.east && y >= r.south && y <= r.north && (best == nil || r.beats(best)) {
			best = r
		}
	}
	if best != nil {
		return &best.helmert
	}
	for i := range s.regions {
		if r := &s.regions[i]; best == nil || r.outside(x, y) < best.outside(x, y) {
			best = r
		}
	}
	return &best.helmert
}

// beats follows PROJ's choice between two regions that hold a point, so that results agree with GDAL's.
func (r *region) beats(earlier *region) bool {
	if r.offshore {
		return false
	}
	if r.accuracyM == earlier.accuracyM {
		return r.west > earlier.west && r.east < earlier.east && r.south > earlier.south && r.north < earlier.north
	}
	return r.accuracyM >= 0 && r.accuracyM < earlier.accuracyM
}

func (r *region) outside(x, y float64) float64 { return max(r.west-x, x-r.east, r.south-y, y-r.north) }

// check refuses a shift from a file that no datum could have.
func (h *helmert) check() error {
	for _, value := range h {
		if !(math.Abs(value) < 1e4) {
			return fmt.Errorf("the datum shift %v is not three or seven numbers of a possible size", *h)
		}
	}
	return nil
}

func (h *helmert) toWGS84(shape ellipsoid, lon, lat float64) (float64, float64) {
	v := h.turn(shape.geocentric(lon, lat), 1)
	return wgs84Shape().geodetic(vector{v.x + h[0], v.y + h[1], v.z + h[2]})
}

func (h *helmert) fromWGS84(shape ellipsoid, lon, lat float64) (float64, float64) {
	v := wgs84Shape().geocentric(lon, lat)
	return shape.geodetic(h.turn(vector{v.x - h[0], v.y - h[1], v.z - h[2]}, -1))
}

// turn rotates and scales. Both are so slight that changing their sign undoes them.
func (h *helmert) turn(v vector, sign float64) vector {
	second := sign * (degree / 3600)
	rx, ry, rz, scale := h[3]*second, h[4]*second, h[5]*second, 1+mul(sign*h[6], 1e-6)
	return vector{
		mul(scale, v.x-mul(rz, v.y)+mul(ry, v.z)),
		mul(scale, v.y+mul(rz, v.x)-mul(rx, v.z)),
		mul(scale, v.z-mul(ry, v.x)+mul(rx, v.y)),
	}
}
