package svgmap

import (
	"strings"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/words"
)

const (
	// mostMoments keeps the page small when a run lasts days.
	mostMoments = 150
	// digits spell numbers five bits at a time, lowest first. The upper half means that more follow.
	digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
)

var severityClasses = [...]string{"queue slow", "queue queueing", "queue standstill"}

// queues is the part of the map that changes with time.
type queues struct {
	// svg draws the worst moment, whose number from 1 to count is worst.
	svg          markup
	worst, count int
	caption      string
	// json is a script element with the data of all the moments: the Queues type in web/queues.js.
	json []byte
}

// drawQueues draws nothing if no road ever queued within the frame.
func drawQueues(t *tracer, f *findings.Findings) *queues {
	q := &queues{}
	roads := q.listRoads(t, f)
	worst, worstWeight := 0, 0.0
	for i, jam := range f.Jams {
		weight := 0.0
		for _, r := range jam.Roads {
			weight += float64(roads[r.Road].lengthM * float64(r.Severity))
		}
		if weight > worstWeight {
			worst, worstWeight = i, weight
		}
	}
	if worstWeight == 0 {
		return &queues{}
	}
	q.json = append(q.json, `],"moments":[`...)
	stride := (len(f.Jams) + mostMoments - 1) / mostMoments
	for i := worst % stride; i < len(f.Jams); i += stride {
		text := caption(f, f.Jams[i], roads)
		if i == worst {
			q.worst, q.caption = q.count+1, text
		}
		q.appendMoment(text, f.Jams[i], roads)
	}
	q.json = append(q.json, "]}</script>"...)

	var layers [len(severityClasses)]path
	for _, r := range f.Jams[worst].Roads {
		layers[r.Severity-findings.Slow].line(t.trace(f.Roads[r.Road].Line))
	}
	for i, class := range severityClasses {
		q.svg.addPath(class, &layers[i])
	}
	return q
}

// queueRoad says what is known of the road of the same index in Findings.Roads.
type queueRoad struct {
	lengthM float64
	// number counts the roads in the script's data from 1. It is 0 for a road that is not there.
	number int32
	queued bool
}

func (q *queues) listRoads(t *tracer, f *findings.Findings) []queueRoad {
	roads := make([]queueRoad, len(f.Roads))
	entries := 0
	for _, jam := range f.Jams {
		entries += len(jam.Roads)
		for _, r := range jam.Roads {
			roads[r.Road].queued = true
		}
	}
	q.json = append(make([]byte, 0, 2*entries), `<script type="application/json">{"roads":[`...)
	number := int32(0)
	for i := range roads {
		if !roads[i].queued {
			continue
		}
		spots := t.trace(f.Roads[i].Line)
		if spots == nil {
			continue
		}
		if number++; number > 1 {
			q.json = append(q.json, ',')
		}
		p := path{data: append(q.json, '"')}
		p.moveTo(spots[0])
		p.line(spots)
		q.json = append(p.data, '"')
		roads[i].number = number
		for j, s := range spots[1:] {
			roads[i].lengthM += s.DistanceM(spots[j]) / t.unitsPerM
		}
	}
	return roads
}

// appendMoment spells each queue as one number: three times the count of roads skipped, plus its severity from 0.
func (q *queues) appendMoment(caption string, jam findings.Jam, roads []queueRoad) {
	if q.count++; q.count > 1 {
		q.json = append(q.json, ",\n"...)
	}
	b := append(q.json, `{"caption":"`+strings.ReplaceAll(caption, "<", `\u003c`)+`","queues":"`...)
	last := int32(0)
	for _, r := range jam.Roads {
		number := roads[r.Road].number
		if number == 0 {
			continue
		}
		n := 3*(number-last-1) + int32(r.Severity-findings.Slow)
		for ; n >= 32; n >>= 5 {
			b = append(b, digits[32+n&31])
		}
		b, last = append(b, digits[n]), number
	}
	q.json = append(b, `"}`...)
}

func caption(f *findings.Findings, jam findings.Jam, roads []queueRoad) string {
	minute := (jam.TimeS + 30) / 60
	text := "After " + words.Duration(float64(60*minute)) + ": "
	if minute == 0 {
		text = "At the start: "
	}
	lengthM := 0.0
	for _, r := range jam.Roads {
		lengthM += roads[r.Road].lengthM
	}
	switch {
	case lengthM == 0:
		text += "no queues"
	case lengthM < 995:
		text += "queues on " + words.Count(10*max(1, int(lengthM+5)/10)) + " m of road"
	default:
		text += "queues on " + words.Amount(lengthM/1000) + " km of road"
	}
	if minute < len(f.Timeline) {
		text += ", " + words.Percent(f.Timeline[minute].Safe, f.Summary.People.Evacuees) + " out"
	}
	return text
}
