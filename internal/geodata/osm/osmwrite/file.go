// Package osmwrite builds small OpenStreetMap files. The same calls always give the same bytes.
//
// Their header marks them as made up, so results from them do not credit OpenStreetMap. Do not save real data with it.
package osmwrite

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

// File is a map in memory. The zero value is ready to use. Elements are written in the order of the slices, which a
// caller may fill or change directly. A *File is an osm.Handler, so scanning into one copies a map.
type File struct {
	Box       *geo.Box
	Nodes     []osm.Node
	Ways      []osm.Way
	Relations []osm.Relation
}

// AddNode adds a node and returns its id, which counts from 1. Each tag is "key=value".
func (f *File) AddNode(at geo.Point, tags ...string) int64 {
	id := int64(len(f.Nodes)) + 1
	f.Nodes = append(f.Nodes, osm.Node{Element: osm.Element{ID: id, Tags: Tags(tags...)}, At: at})
	return id
}

// AddWay adds a way through nodes and returns its id, which counts from 1.
func (f *File) AddWay(nodes []int64, tags ...string) int64 {
	id := int64(len(f.Ways)) + 1
	f.Way(&osm.Way{Element: osm.Element{ID: id, Tags: Tags(tags...)}, Nodes: nodes})
	return id
}

// AddRelation adds a relation and returns its id, which counts from 1.
func (f *File) AddRelation(members []osm.Member, tags ...string) int64 {
	id := int64(len(f.Relations)) + 1
	f.Relation(&osm.Relation{Element: osm.Element{ID: id, Tags: Tags(tags...)}, Members: members})
	return id
}

// Tags splits each "key=value" at its first equals sign.
func Tags(pairs ...string) osm.Tags {
	var tags osm.Tags
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		tags = append(tags, osm.Tag{Key: key, Value: value})
	}
	return tags
}

// Bounds sets the box that the file declares.
func (f *File) Bounds(box geo.Box) { f.Box = &box }

// Node adds a copy of n, with its own id.
func (f *File) Node(n *osm.Node) {
	f.Nodes = append(f.Nodes, osm.Node{Element: copyOf(n.Element), At: n.At})
}

// Way adds a copy of w, with its own id.
func (f *File) Way(w *osm.Way) {
	f.Ways = append(f.Ways, osm.Way{Element: copyOf(w.Element), Nodes: append([]int64(nil), w.Nodes...)})
}

// Relation adds a copy of r, with its own id.
func (f *File) Relation(r *osm.Relation) {
	members := append([]osm.Member(nil), r.Members...)
	f.Relations = append(f.Relations, osm.Relation{Element: copyOf(r.Element), Members: members})
}

func copyOf(e osm.Element) osm.Element {
	e.Tags = slices.Concat(e.Tags)
	return e
}

// Save writes PBF if path ends in .pbf, and otherwise XML.
func (f *File) Save(path string) error {
	encode := f.XML
	if strings.HasSuffix(path, ".pbf") {
		encode = f.PBF
	}
	if err := os.WriteFile(path, encode(), 0o644); err != nil {
		return fmt.Errorf("saving the map: %w", err)
	}
	return nil
}
