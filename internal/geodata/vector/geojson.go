package vector

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// object is any GeoJSON object. orb's decoder is not used: it reads a missing or null coordinate as 0, rounds long
// ids, and links a database driver.
type object struct {
	Type string
	CRS  *struct {
		Properties struct{ Name, Code any }
	}
	ID          any
	Features    []object
	Properties  any
	Geometry    *object
	Geometries  []object
	Coordinates json.RawMessage
}

// readGeoJSON takes one object, or several in a row as in newline-delimited GeoJSON.
func readGeoJSON(path string, data []byte) ([]feature, error) {
	whole := fault.Place{File: path}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil, whole.Errorf("this is not GeoJSON, which starts with {").Fix("convert it with: %s", ogr2ogr(path))
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var features []feature
	for {
		var top object
		start := decoder.InputOffset()
		if err := decoder.Decode(&top); errors.Is(err, io.EOF) {
			return features, nil
		} else if err != nil {
			return nil, badJSON(path, data, start, err)
		}
		if err := top.checkCRS(whole); err != nil {
			return nil, err
		}
		members := []object{top}
		if top.Type == "FeatureCollection" {
			members = top.Features
		}
		for _, member := range members {
			f, err := member.feature(fault.Place{File: path, Item: fmt.Sprintf("feature %d", len(features)+1)})
			if err != nil {
				return nil, err
			}
			features = append(features, f)
		}
	}
}

func badJSON(path string, data []byte, start int64, err error) error {
	lineAt := func(offset int64) fault.Place {
		return fault.Place{File: path, Line: 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))}
	}
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case errors.As(err, &mismatch):
		return lineAt(start+mismatch.Offset).Errorf("this is not GeoJSON: %s holds a JSON %s",
			strings.ToLower(mismatch.Field), mismatch.Value).Fix("export the file again as GeoJSON")
	case errors.As(err, &syntax):
		// A decoder's offsets leave out some of what it has read; those of Unmarshal do not.
		errors.As(json.Unmarshal(data[start:], new(json.RawMessage)), &syntax)
		return lineAt(start+syntax.Offset).Errorf("this is not valid JSON: %v", syntax).
			Fix("mend it there, or export the file again")
	}
	return lineAt(int64(len(data))).Errorf("the file ends in the middle of its JSON").
		Fix("download or export it again")
}

var wgs84 = regexp.MustCompile(`(?i)(^|[:/])(4326|4979|CRS:?84h?|WGS ?84)$`)

func (o *object) checkCRS(place fault.Place) error {
	if o.CRS == nil {
		return nil
	}
	name := fieldText(o.CRS.Properties.Name) + fieldText(o.CRS.Properties.Code)
	if wgs84.MatchString(name) {
		return nil
	}
	return place.Errorf("the coordinate system is %s, and this version reads only WGS 84", usertext.Quote(name)).
		Fix("convert it with: %s", ogr2ogr(place.File))
}

func (o *object) feature(place fault.Place) (feature, error) {
	f := feature{place: place, fields: map[string]string{}}
	if o.Type != "Feature" {
		err := f.addGeometry(o)
		return f, err
	}
	if o.ID != nil {
		f.fields["id"] = fieldText(o.ID)
	}
	properties, _ := o.Properties.(map[string]any) // Some programs write [] for none.
	for name, property := range properties {
		f.fields[name] = fieldText(property)
	}
	err := o.checkCRS(place)
	if err == nil {
		err = f.addGeometry(o.Geometry)
	}
	return f, err
}

func fieldText(property any) string {
	switch p := property.(type) {
	case nil:
		return ""
	case json.Number:
		// Whole numbers stay as written, since a long id does not fit a float64.
		if x, err := p.Float64(); err == nil && strings.ContainsAny(p.String(), ".eE") {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	return fmt.Sprint(property)
}
