package osmwrite

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

var escaper = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\n", "&#10;", "\r", "&#13;", "\t", "&#9;",
)

// XML returns the map as an .osm file, an element a line.
func (f *File) XML() []byte {
	out := []byte("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")
	out = fmt.Appendf(out, "<osm version=\"0.6\" generator=%q>\n", osm.OwnGenerator)
	if f.Box != nil {
		out = append(out, " <bounds"...)
		out = appendPoint(appendPoint(out, "min", f.Box.SouthWest), "max", f.Box.NorthEast)
		out = append(out, "/>\n"...)
	}
	for _, n := range f.Nodes {
		out = appendPoint(appendOpening(out, osm.KindNode, n.Element), "", n.At)
		if len(n.Tags) == 0 {
			out = append(out, "/>\n"...)
			continue
		}
		out = appendClosing(append(out, '>'), osm.KindNode, n.Tags)
	}
	for _, w := range f.Ways {
		out = append(appendOpening(out, osm.KindWay, w.Element), '>')
		for _, id := range w.Nodes {
			out = fmt.Appendf(out, `<nd ref="%d"/>`, id)
		}
		out = appendClosing(out, osm.KindWay, w.Tags)
	}
	for _, r := range f.Relations {
		out = append(appendOpening(out, osm.KindRelation, r.Element), '>')
		for _, m := range r.Members {
			out = fmt.Appendf(out, `<member type="%s" ref="%d" role="%s"/>`, m.Kind, m.ID, escaper.Replace(m.Role))
		}
		out = appendClosing(out, osm.KindRelation, r.Tags)
	}
	return append(out, "</osm>\n"...)
}

func appendOpening(out []byte, kind osm.Kind, e osm.Element) []byte {
	out = fmt.Appendf(out, ` <%s id="%d"`, kind, e.ID)
	if e.Version > 0 {
		out = fmt.Appendf(out, ` version="%d"`, e.Version)
	}
	if e.Deleted {
		out = append(out, ` action="delete"`...)
	}
	return out
}

func appendPoint(out []byte, prefix string, at geo.Point) []byte {
	lon, lat := at.Degrees()
	spell := func(degrees float64) string { return strconv.FormatFloat(degrees, 'f', -1, 64) }
	return fmt.Appendf(out, ` %slat="%s" %slon="%s"`, prefix, spell(lat), prefix, spell(lon))
}

func appendClosing(out []byte, kind osm.Kind, tags osm.Tags) []byte {
	for _, t := range tags {
		out = fmt.Appendf(out, `<tag k="%s" v="%s"/>`, escaper.Replace(t.Key), escaper.Replace(t.Value))
	}
	return fmt.Appendf(out, "</%s>\n", kind)
}
