package geo

import (
	"fmt"
	"iter"
)

// Box is bounded by two meridians and two parallels. It crosses the date line when its west edge is the greater.
type Box struct{ SouthWest, NorthEast Point }

// Polygon is an outer ring followed by its holes. A ring need not repeat its first point.
type Polygon [][]Point

// BoxAround returns the smallest box that holds the points, taking the short way round from the first.
// It must be given at least one.
func BoxAround(points iter.Seq[Point]) Box {
	var first Point
	var west, east int64
	south, north := int32(halfTurn), int32(-halfTurn)
	for p := range points {
		if south > north {
			first = p
		}
		west, east = min(west, eastOf(first, p)), max(east, eastOf(first, p))
		south, north = min(south, p.Lat), max(north, p.Lat)
	}
	lon := int64(first.Lon)
	return Box{Point{int32(wrap(lon + west)), south}, Point{int32(wrap(lon + east)), north}}
}

// Center returns the middle of the box.
func (b Box) Center() Point {
	width := int64(b.NorthEast.Lon) - int64(b.SouthWest.Lon)
	if width < 0 {
		width += 2 * halfTurn
	}
	lat := (int64(b.SouthWest.Lat) + int64(b.NorthEast.Lat)) / 2
	return Point{int32(wrap(int64(b.SouthWest.Lon) + width/2)), int32(lat)}
}

// Contains reports whether p is in the box or on its edge.
func (b Box) Contains(p Point) bool {
	return p.Lat >= b.SouthWest.Lat && p.Lat <= b.NorthEast.Lat && b.spans(p.Lon)
}

func (b Box) spans(lon int32) bool {
	if b.SouthWest.Lon > b.NorthEast.Lon {
		return lon >= b.SouthWest.Lon || lon <= b.NorthEast.Lon
	}
	return lon >= b.SouthWest.Lon && lon <= b.NorthEast.Lon
}

// DistanceM returns how far p lies outside the box, or 0.
func (b Box) DistanceM(p Point) float64 {
	lat := max(b.SouthWest.Lat, min(b.NorthEast.Lat, p.Lat))
	if b.spans(p.Lon) {
		return DistanceM(p, Point{p.Lon, lat})
	}
	return min(DistanceM(p, Point{b.SouthWest.Lon, lat}), DistanceM(p, Point{b.NorthEast.Lon, lat}))
}

// String spells b as a scenario does, to about 10 m.
func (b Box) String() string {
	west, south := b.SouthWest.Degrees()
	east, north := b.NorthEast.Degrees()
	return fmt.Sprintf("[%.4f, %.4f, %.4f, %.4f]", west, south, east, north)
}

// DepthM returns how far p lies inside the box, or 0.
func (b Box) DepthM(p Point) float64 {
	if !b.Contains(p) {
		return 0
	}
	return min(DistanceM(p, Point{b.SouthWest.Lon, p.Lat}), DistanceM(p, Point{b.NorthEast.Lon, p.Lat}),
		DistanceM(p, Point{p.Lon, b.SouthWest.Lat}), DistanceM(p, Point{p.Lon, b.NorthEast.Lat}))
}
