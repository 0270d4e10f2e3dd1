package crs

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// FromWKT reads well-known text: version 1, ESRI's dialect of it as in a .prj, or version 2.
func FromWKT(text string) (*System, error) {
	root, err := parseWKT(text)
	if err != nil {
		return nil, err
	}
	root, bound := horizontalPart(root)
	base := root
	if root.is("PROJCS", "PROJCRS", "PROJECTEDCRS") {
		base = root.child("GEOGCS", "BASEGEOGCRS", "BASEGEODCRS")
	} else if !isGeographicNode(root) {
		return nil, fmt.Errorf("the coordinate system %.80q (%.30s) is neither geographic nor projected",
			root.text(0), root.keyword)
	}
	datumNode := base.child("DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE")
	shape := datumNode.child("SPHEROID", "ELLIPSOID")
	if shape == nil {
		return nil, fmt.Errorf("the coordinate system %.80q has no datum with an ellipsoid", root.text(0))
	}
	d := definition{
		name:     fmt.Sprintf("%.120s", root.text(0)),
		method:   geographic,
		shape:    newEllipsoid(mul(shape.number(1), lengthUnit(shape, 1)), shape.number(2)),
		meridian: primeMeridian(base),
		unit:     angleUnit(base, 1),
	}
	if base != root {
		if err := d.readProjection(root); err != nil {
			return nil, err
		}
	}
	if d.method == webMercator && d.shape.radius == wgs84Radius && d.shape.flattening == 0 {
		return d.build() // the sphere stands in for WGS 84
	}
	stated, err := statedShift(datumNode.child("TOWGS84"), bound)
	if err != nil {
		return nil, err
	}
	keys := []string{"d" + datumNode.epsg(), nameKey(datumNode.text(0)), nameKey(base.text(0))}
	on := datum{name: datumNode.text(0), keys: keys}
	// Beside an EPSG code, a shift is only the default of the program that wrote the file, and GDAL ignores it.
	if stated != nil && root.epsg() != "" && d.find(keys) != nil {
		if system, err := d.buildOn(on); err == nil {
			return system, nil
		}
	}
	on.stated = stated
	return d.buildOn(on)
}

// horizontalPart unwraps a system from those that add heights or bind it to a shift, and returns the latter too.
func horizontalPart(root *node) (part, bound *node) {
	for root.is("COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS") && len(root.children) > 0 {
		if root.is("BOUNDCRS") {
			bound = root
		}
		root = root.children[0]
	}
	return root, bound
}

func isGeographicNode(n *node) bool {
	return n.is("GEOGCS") || n.is("GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS") &&
		strings.EqualFold(n.child("CS").text(0), "ellipsoidal")
}

// unitOf returns the size of the unit that a node or its first axis gives.
func unitOf(n *node, keyword string) (size float64, given bool) {
	unit := cmp.Or(n.child("UNIT", keyword), n.child("AXIS").child("UNIT", keyword))
	return unit.number(1), unit != nil
}

// lengthUnit is in metres.
func lengthUnit(n *node, otherwise float64) float64 {
	if metres, given := unitOf(n, "LENGTHUNIT"); given {
		return metres
	}
	return otherwise
}

// angleUnit is in degrees. Files round the degree in many ways, and all of them mean exactly one.
func angleUnit(n *node, otherwise float64) float64 {
	radians, given := unitOf(n, "ANGLEUNIT")
	if !given {
		return otherwise
	}
	if math.Abs(radians/degree-1) < 1e-4 {
		return 1
	}
	return radians / degree
}

func primeMeridian(base *node) float64 {
	meridian := base.child("PRIMEM", "PRIMEMERIDIAN")
	if meridian == nil {
		return 0
	}
	// Version 1 is written in degrees whatever the system's unit, but for some files that give Paris in grads.
	const parisGrads = 2.5969213
	unit := 1.0
	if !base.is("GEOGCS") || math.Abs(meridian.number(1)-parisGrads) < 1e-6 {
		unit = angleUnit(base, 1)
	}
	return mul(meridian.number(1), angleUnit(meridian, unit))
}

// statedShift reads TOWGS84, or else the transformation of a BOUNDCRS. It gives nil if there is neither.
func statedShift(toWGS84, bound *node) (*helmert, error) {
	var h helmert
	switch {
	case toWGS84 != nil:
		for i := range h {
			if i < 3 || len(toWGS84.values) > 3 {
				h[i] = toWGS84.number(i)
			}
		}
	case bound != nil:
		transformation := bound.child("ABRIDGEDTRANSFORMATION")
		method, target := transformation.child("METHOD").text(0), bound.child("TARGETCRS").child("GEOGCRS", "GEODCRS")
		kind, given := simplify(method), transformation.all("PARAMETER")
		frame := strings.HasPrefix(kind, "coordinateframe")
		known := frame || strings.HasPrefix(kind, "positionvector") || strings.HasPrefix(kind, "geocentrictranslation")
		if !known || len(given) != 3 && len(given) != len(h) || simplify(target.text(0)) != "wgs84" {
			return nil, fmt.Errorf("the datum shift %.80q to %.80q is not supported", method, target.text(0))
		}
		for i, parameter := range given {
			h[i] = parameter.number(1)
		}
		if len(given) == len(h) {
			h[6] = mul(h[6]-1, 1e6) // given here as a factor
		}
		if frame {
			h[3], h[4], h[5] = -h[3], -h[4], -h[5]
		}
	default:
		return nil, nil
	}
	return &h, h.check()
}
