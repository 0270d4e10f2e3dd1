package apirecord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"strings"
)

// File describes one that the program wrote: its name, and its columns, its outermost keys or its features' properties.
func File(name string, text []byte) ([]string, error) {
	lines := []string{name}
	switch path.Ext(name) {
	case ".csv":
		header, _, _ := strings.Cut(string(text), "\n")
		for i, column := range strings.Split(strings.TrimSpace(header), ",") {
			lines = append(lines, fmt.Sprintf("%s column %02d is %s", name, i+1, column))
		}
	case ".json", ".jsonl", ".geojson":
		for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
			var whole object
			if err := decoder.Decode(&whole); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			for key := range whole {
				lines = append(lines, name+" key "+key)
			}
			for _, feature := range list(whole["features"]) {
				for key := range members(members(feature)["properties"]) {
					lines = append(lines, name+" property "+key)
				}
			}
		}
	}
	return lines, nil
}

// Keys describes all the keys that a type may have in JSON, also those that one file leaves out. Each line starts with
// the prefix.
func Keys(prefix string, t reflect.Type) (lines []string) {
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := field.Type
		for ; inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice; inner = inner.Elem() {
			if inner.Kind() == reflect.Slice {
				key += "[]"
			}
		}
		if inner.Kind() == reflect.Struct {
			lines = append(lines, Keys(prefix+key+".", inner)...)
		} else {
			lines = append(lines, prefix+key+" is "+inner.Kind().String())
		}
	}
	return lines
}
