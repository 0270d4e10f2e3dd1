package streetmap

import (
	"cmp"
	"strings"

	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

const (
	defaultFootWidthM            = 2
	minFootWidthM, maxFootWidthM = 0.3, 100
)

// highways gives the class of each highway=* that is in use. A busway is barred to cars unless its tags admit them.
var highways = map[string]Class{
	"motorway": Motorway, "trunk": Trunk, "primary": Primary, "secondary": Secondary, "tertiary": Tertiary,
	"unclassified": Unclassified, "road": Unclassified, "residential": Residential, "living_street": LivingStreet,
	"service": Service, "busway": Service, "track": Track,
	"footway": Path, "path": Path, "steps": Path, "pedestrian": Path, "cycleway": Path, "bridleway": Path,
	"corridor": Path, "platform": Path, "elevator": Path, "crossing": Path, "trail": Path,
}

// notRoads are the values of highway=* that are left out without a warning.
var notRoads = wordSet(`construction proposed planned abandoned disused razed demolished no raceway escape
	bus_guideway via_ferrata ladder rest_area services emergency_bay bus_stop traffic_island turning_circle
	street_lamp`)

func highwayOf(tags osm.Tags) (Class, bool) {
	class, known := highways[strings.TrimSuffix(firstValue(tags, "highway"), "_link")]
	return class, known && tags.Get("route") != "ferry"
}

// readWays fills out.Ways, out.Nodes' positions and sources.
func (r *reader) readWays() {
	count, described := 0, make(descriptions, len(r.tagSets))
	for _, stored := range r.ways {
		if r.tags(stored.record).Get("highway") != "" {
			count++
		}
	}
	r.out.Ways = make([]Way, 0, count)
	for _, stored := range r.ways {
		way, isWay := described.of(r, stored.record)
		if !isWay {
			continue
		}
		runs, missing := r.runs(stored.nodes)
		if missing > 0 || len(runs) == 0 {
			r.warnings.Add("map-missing-nodes", 1, "Some roads and paths, such as way %d, lack some of their "+
				"nodes, as at the edge of an extract; they were cut at the gaps.", way.ID)
		}
		for _, way.Nodes = range runs {
			r.out.Ways = append(r.out.Ways, way)
		}
	}
	r.renumberNodes()
}

// descriptions holds that of each set of tags that has been met and gave no warning. Most ways share theirs.
type descriptions []*Way

// noWay describes the tags of whatever is no road or path.
var noWay = new(Way)

func (d descriptions) of(r *reader, stored record) (Way, bool) {
	if known := d[stored.tagSet]; known != nil {
		way := *known
		way.ID = stored.id
		return way, known != noWay
	}
	cases := r.warnings.Cases()
	way, isWay := describeWay(r.tagged(osm.KindWay, stored))
	switch {
	case r.warnings.Cases() > cases:
	case isWay:
		d[stored.tagSet] = new(way)
	default:
		d[stored.tagSet] = noWay
	}
	return way, isWay
}

// renumberNodes turns the ways' indexes into store.nodes into indexes among only the nodes that they use.
func (r *reader) renumberNodes() {
	const used = 1
	renumbered, count := make([]int32, len(r.nodes)), int32(0)
	for w := range r.out.Ways {
		for _, node := range r.out.Ways[w].Nodes {
			count += used - renumbered[node]
			renumbered[node] = used
		}
	}
	r.sources, r.out.Nodes = make([]int32, 0, count), make([]Node, 0, count)
	for i := range renumbered {
		if renumbered[i] == used {
			renumbered[i] = int32(len(r.sources))
			r.sources = append(r.sources, int32(i))
			r.out.Nodes = append(r.out.Nodes, Node{At: r.nodes[i].at})
		}
	}
	for _, way := range r.out.Ways {
		for i, node := range way.Nodes {
			way.Nodes[i] = renumbered[node]
		}
	}
}

// describeWay returns all of a Way but its nodes, or false if it is no road or path.
func describeWay(t tagged) (Way, bool) {
	highway := firstValue(t.Tags, "highway")
	class, known := highwayOf(t.Tags)
	if !known {
		if highway != "" && !notRoads[highway] && t.Get("route") != "ferry" {
			t.warnings.Add("map-unknown-highway", 1, "Some ways are of an unknown kind, such as highway=%.60q on "+
				"way %d; they were left out.", highway, t.id)
		}
		return Way{}, false
	}
	way := Way{
		ID: t.id, Name: cmp.Or(t.Get("name"), t.Get("ref")), Link: strings.HasSuffix(highway, "_link"),
		Roundabout: t.Get("junction") == "roundabout", Bridge: isSet(t.Tags, "bridge"), Tunnel: isSet(t.Tags, "tunnel"),
		Foot: footAccess(t, highway, class), FootWidthM: footWidthM(t, class),
	}
	way.Class, way.Car = carAccess(t, highway, class)
	way.Forward.SpeedKmh, way.Backward.SpeedKmh = speedsKmh(t, way.Class)
	if way.Car == Barred {
		return way, true
	}
	if t.Get("oneway") == "reversible" {
		t.warnings.Add("map-reversible-road", 1, "Some roads change direction by the hour, such as way %d; they "+
			"carry no through traffic unless the scenario opens them.", t.id)
		way.Car = Private
	}
	if way.Forward.Lanes, way.Backward.Lanes = lanes(t, way); way.Forward.Lanes+way.Backward.Lanes == 0 {
		way.Car = Barred
	}
	return way, true
}

// footWidthM reads a path's own width, or the sum of a street's pavements.
func footWidthM(t tagged, class Class) float64 {
	width := func(keys ...string) float64 {
		key := firstKey(t.Tags, keys...)
		if key == "" {
			return 0
		}
		metres, ok := lowest(t.Get(key), parseLengthM)
		if !ok || metres < minFootWidthM || metres > maxFootWidthM {
			t.unreadable("width", key)
			return 0
		}
		return metres
	}
	if class == Path {
		return cmp.Or(width("width", "est_width"), defaultFootWidthM)
	}
	either := width("sidewalk:both:width", "sidewalk:width")
	left, right := cmp.Or(width("sidewalk:left:width"), either), cmp.Or(width("sidewalk:right:width"), either)
	switch t.Get("sidewalk") {
	case "left":
		right = 0
	case "right":
		left = 0
	}
	return cmp.Or(left+right, defaultFootWidthM)
}
