package raster

import "github.com/clearway-sim/clearway/internal/geodata/crs"

// The GeoTIFF keys that are read here. The rest go to package crs.
const (
	keyModel      = 1024
	keyRasterType = 1025
	keyGeographic = 2048
	keyProjected  = 3072

	pixelIsPoint = 2
)

type geoKeys struct {
	shorts   map[uint16]uint16
	doubles  map[uint16]float64
	citation string
}

func (k *geoKeys) nameSystem() bool {
	return k.shorts[keyModel] != 0 || k.shorts[keyGeographic] != 0 || k.shorts[keyProjected] != 0
}

func (t *tiff) geoKeys() *geoKeys {
	keys := &geoKeys{map[uint16]uint16{}, map[uint16]float64{}, t.text(tagGeoText)}
	doubles, table := t.doubles(tagGeoDoubles), t.integers(tagGeoKeys)
	// The table's first row is its version.
	for i := 4; i+4 <= len(table); i += 4 {
		switch key, home, value := uint16(table[i]), table[i+1], table[i+3]; {
		case home == 0:
			keys.shorts[key] = uint16(value)
		case home == tagGeoDoubles && value < uint64(len(doubles)):
			keys.doubles[key] = doubles[value]
			for n := 1; key == crs.ToWGS84Key(0) && uint64(n) < min(table[i+2], 7, uint64(len(doubles))-value); n++ {
				keys.doubles[crs.ToWGS84Key(n)] = doubles[int(value)+n]
			}
		}
	}
	return keys
}

func (t *tiff) frame(cols, rows int, keys *geoKeys) Frame {
	f := Frame{Cols: cols, Rows: rows}
	scale, ties, matrix := t.doubles(tagPixelScale), t.doubles(tagTiePoints), t.doubles(tagTransformation)
	switch {
	case len(scale) >= 2 && len(ties) >= 6:
		f.XPerCol, f.YPerRow = scale[0], -scale[1]
		f.X0, f.Y0 = ties[3], ties[4]
		f.X0, f.Y0 = f.position(-ties[0], -ties[1])
	case len(matrix) == 16:
		f.XPerCol, f.XPerRow, f.X0 = matrix[0], matrix[1], matrix[3]
		f.YPerCol, f.YPerRow, f.Y0 = matrix[4], matrix[5], matrix[7]
	case len(ties) >= 6:
		t.fail(t.unsupported("it is placed by control points", warp))
	default:
		t.fail(t.place.Errorf("the TIFF does not say where it lies").
			Fix("export it as a GeoTIFF, or if it has a world file, join the two: %s", t.command(translate)))
	}
	if keys.shorts[keyRasterType] == pixelIsPoint {
		f.X0, f.Y0 = f.position(-0.5, -0.5)
	}
	if !f.isSound() {
		t.fail(t.damaged("its corner is at %g, %g and its cells are %g by %g", f.X0, f.Y0, f.XPerCol, f.YPerRow))
	}
	return f
}
