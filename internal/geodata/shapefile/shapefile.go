// Package shapefile reads Esri Shapefiles.
package shapefile

import (
	"encoding/binary"
	"path/filepath"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/shape"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// Parts holds the content of each of a Shapefile's files. All but Shp may be nil.
type Parts struct{ Shp, Shx, Dbf, Prj, Cpg []byte }

const (
	headerBytes       = 100
	recordHeaderBytes = 8
	exportAgain       = "copy or export the Shapefile again, with all its files"
)

// Read reads a Shapefile. The path is for messages.
func Read(path string, parts Parts) (*shape.Set, error) {
	whole := fault.Place{File: path}
	offsets, ok := recordOffsets(parts)
	if !ok {
		return nil, whole.Errorf("the Shapefile is damaged or cut short").Fix(exportAgain)
	}
	set := &shape.Set{CRSText: strings.TrimSpace(string(usertext.Decode(parts.Prj)))}
	attributes := &dbf{}
	if parts.Dbf == nil {
		set.Warnings.Add("shapefile-no-dbf", 1, "There is no .dbf file beside %s, so it has no fields.",
			filepath.Base(path))
	} else {
		var err error
		if attributes, err = openDBF(whole, parts); err != nil {
			return nil, err
		}
		if attributes.count != len(offsets) {
			return nil, whole.Errorf("there are %d shapes, but %d rows in the .dbf file", len(offsets), attributes.count).
				Fix(exportAgain)
		}
	}
	for _, f := range attributes.fields {
		set.AddField(f.name)
	}
	unreadBytes := len(parts.Shp) // An index that points at one record many times must not multiply it.
	for i, offset := range offsets {
		record := shape.Record{Place: shape.FeaturePlace(path, i+1)}
		var deleted bool
		if record.Values, deleted = attributes.row(i); deleted {
			set.Warnings.Add("shapefile-deleted", 1,
				"Features of %s that are marked as deleted were left out, first feature %d.", filepath.Base(path), i+1)
			continue
		}
		content := recordAt(parts.Shp, offset)
		if unreadBytes -= len(content); unreadBytes < 0 {
			content = nil
		}
		var err error
		if record.Shape, err = parseShape(content); err != nil {
			return nil, record.Place.Errorf("%v", err).Fix("export it again, or %s", shape.Convert(path))
		}
		if err := set.Add(record); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// words reads a size or an offset, which the format counts in pairs of bytes.
func words(b []byte) int { return 2 * int(binary.BigEndian.Uint32(b)) }

// recordOffsets prefers the index, since editing leaves old shapes behind in the main file.
func recordOffsets(parts Parts) (offsets []int, ok bool) {
	if len(parts.Shp) < headerBytes {
		return nil, false
	}
	if len(parts.Shx) >= headerBytes {
		end := words(parts.Shx[24:])
		for at := headerBytes; at+8 <= end && end <= len(parts.Shx); at += 8 {
			offsets = append(offsets, words(parts.Shx[at:]))
		}
		return offsets, end >= headerBytes && end <= len(parts.Shx)
	}
	at, end := headerBytes, words(parts.Shp[24:])
	for at+recordHeaderBytes <= end && end <= len(parts.Shp) {
		offsets = append(offsets, at)
		at += recordHeaderBytes + words(parts.Shp[at+4:])
	}
	return offsets, at == end
}

// recordAt returns nil for a record that the file does not hold whole.
func recordAt(shp []byte, offset int) []byte {
	start := offset + recordHeaderBytes
	if offset < headerBytes || start > len(shp) || words(shp[offset+4:]) > len(shp)-start {
		return nil
	}
	return shp[start : start+words(shp[offset+4:])]
}
