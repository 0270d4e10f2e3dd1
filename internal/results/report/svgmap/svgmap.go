// Package svgmap draws a run's findings as a map: a piece of HTML with inline SVG.
//
// The map is complete without a script, and then shows the worst moment. With Style and web.MapScript in the page it
// also zooms, pans and plays. It is three layers: the ground, the queues, and marks that keep their size.
package svgmap

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

// Style is the map's style sheet.
//
//go:embed map.css
var Style string

//go:embed map.html
var source string

var parsed = sync.OnceValue(func() *template.Template { return template.Must(template.New("map").Parse(source)) })

// Pin is a bottleneck to point out. Pins are numbered from 1, in the order given.
type Pin struct {
	At    geo.Point
	Title string
}

// view is what the template shows. Its exported fields are the template's.
type view struct {
	Width, Height, WidthM int
	Scale                 scaleBar
	Places                []destination
	Pins                  []pin
	Crowds                []crowd
	Labels                []label
	Credit                string

	HasZones, HasTraffic, HasExits, HasShelters bool
	// Moments is 0 if nothing queued.
	Moments, Worst int
	Caption        string
}

// Write writes the map of f, with its controls and legend.
func Write(w io.Writer, f *findings.Findings, pins []Pin, islands []Island) error {
	t := &tracer{frame: frameFor(f)}
	g, q := drawGround(t, f), drawQueues(t, f)
	v := newView(&t.frame, f, pins, islands)
	v.HasZones, v.HasTraffic = g.hasZones, g.hasTraffic
	v.Moments, v.Worst, v.Caption = q.count, q.worst, q.caption

	// The bulk holds only numbers and our own words. It goes between the templates, which would copy it.
	for _, part := range []struct {
		template string
		bulk     markup
	}{{"ground", g.svg}, {"queues", q.svg}, {"marks", markup{q.json}}, {"end", nil}} {
		if err := parsed().ExecuteTemplate(w, part.template, v); err != nil {
			return err
		}
		for _, piece := range part.bulk {
			if _, err := w.Write(piece); err != nil {
				return err
			}
		}
	}
	return nil
}

func newView(fr *frame, f *findings.Findings, pins []Pin, islands []Island) *view {
	widthM := fr.width / fr.unitsPerM
	v := &view{
		Width: int(fr.width), Height: int(fr.height), WidthM: int(widthM), Scale: scaleFor(widthM),
		Places: destinations(fr, &f.Summary), Pins: pinsFor(fr, pins), Crowds: crowds(fr, f.Stranded),
		Credit: f.MapCredit(),
	}
	placePins(fr, v.Pins, v.Places)
	v.Labels = placeLabels(fr, f, v, islands)
	v.HasExits = slices.ContainsFunc(v.Places, func(d destination) bool { return d.Kind == "exit" })
	v.HasShelters = slices.ContainsFunc(v.Places, func(d destination) bool { return d.Kind == "shelter" })
	slices.Reverse(v.Places) // The most important are drawn last, on top.
	slices.Reverse(v.Pins)
	return v
}
