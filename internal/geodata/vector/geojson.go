package vector

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/shape"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// object is any GeoJSON object. orb's decoder is not used: it reads a missing or null coordinate as 0, rounds long
// ids, and links a database driver.
type object struct {
	Type string
	CRS  *struct {
		Properties struct {
			Name, Code any
			Href       string
		}
	}
	ID          any
	Features    []object
	Properties  any
	Geometry    *object
	Geometries  []object
	Coordinates json.RawMessage
}

// readGeoJSON takes one object, or several in a row as in newline-delimited GeoJSON.
func readGeoJSON(path string, data []byte) (*shape.Set, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	set := &shape.Set{}
	for {
		var top object
		start := decoder.InputOffset()
		if err := decoder.Decode(&top); errors.Is(err, io.EOF) {
			return set, nil
		} else if err != nil {
			return nil, badJSON(path, data, start, err)
		}
		if err := top.noteCRS(set, fault.Place{File: path}); err != nil {
			return nil, err
		}
		members := []object{top}
		if top.Type == "FeatureCollection" {
			members = top.Features
		}
		for _, member := range members {
			if err := member.addTo(set, shape.FeaturePlace(path, len(set.Records)+1)); err != nil {
				return nil, err
			}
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

func (o *object) noteCRS(set *shape.Set, place fault.Place) error {
	if o.CRS == nil {
		return nil
	}
	name := fieldText(o.CRS.Properties.Name)
	if code := fieldText(o.CRS.Properties.Code); code != "" {
		name = "EPSG:" + code
	}
	name = cmp.Or(name, o.CRS.Properties.Href)
	if set.CRSName != "" && set.CRSName != name {
		return place.Errorf("the coordinate system changes from %s to %s", usertext.Quote(set.CRSName),
			usertext.Quote(name)).Fix("export the file in one")
	}
	set.CRSName = name
	return nil
}

func (o *object) addTo(set *shape.Set, place fault.Place) error {
	record, geometry := shape.Record{Place: place}, o
	if o.Type == "Feature" {
		geometry = o.Geometry
		if o.ID != nil {
			set.Put(&record, "id", fieldText(o.ID))
		}
		properties, _ := o.Properties.(map[string]any) // Some programs write [] for none.
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			set.Put(&record, name, strings.TrimSpace(fieldText(properties[name])))
		}
	}
	if err := cmp.Or(o.noteCRS(set, place), geometry.addGeometry(set, &record, 0)); err != nil {
		return err
	}
	return set.Add(record)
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
