package svgmap

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

// hazardKinds run from the bottom layer to the top. A kind is also a class in the style sheet.
var hazardKinds = [...]string{"flood", "fire", "collapse"}

// hazardKey is a kind's entry in the legend.
type hazardKey struct{ Class, Name string }

// hazards is the layer of the hazards' outlines.
type hazards struct {
	svg  markup
	keys []hazardKey
}

// drawHazards draws every outline. Each says from which moment and until which the script should show it.
func drawHazards(t *tracer, outlines []findings.HazardOutline, moments []moment) *hazards {
	h := &hazards{}
	for _, kind := range hazardKinds {
		var group markup
		for _, outline := range outlines {
			if outline.Kind != kind {
				continue
			}
			p := traceHazard(t, outline)
			if len(p.data) == 0 {
				continue
			}
			from, until := momentsOf(outline, moments)
			start := `<path data-from="` + strconv.Itoa(from+1) + `" data-until="` + strconv.Itoa(until+1) + `" d="`
			group = append(group, []byte(start), p.data, []byte("\"/>\n"))
		}
		if group != nil {
			h.svg = slices.Concat(h.svg, markup{[]byte(`<g class="hazard ` + kind + `">`)}, group, markup{[]byte("</g>")})
			h.keys = append(h.keys, hazardKey{kind, strings.ToUpper(kind[:1]) + kind[1:]})
		}
	}
	return h
}

func traceHazard(t *tracer, outline findings.HazardOutline) (p path) {
	if len(outline.Polygons) == 0 {
		p.ring([]spot{{}, {X: t.width}, {X: t.width, Y: t.height}, {Y: t.height}})
	}
	for _, polygon := range outline.Polygons {
		drawPolygon(t, &p, polygon)
	}
	return p
}

// momentsOf returns the range of moments that show an outline. It is never empty, however brief the hazard.
func momentsOf(outline findings.HazardOutline, moments []moment) (from, until int) {
	from, until = firstMomentFrom(moments, nearestMinute(outline.AtS)), len(moments)
	if !math.IsInf(outline.UntilS, 1) {
		until = firstMomentFrom(moments, nearestMinute(outline.UntilS))
	}
	return from, max(until, from+1)
}
