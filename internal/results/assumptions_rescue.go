package results

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/hazard"
	"github.com/clearway-sim/clearway/internal/words"
)

func (l *assumptionList) fleet() {
	l.topic = "Fleet"
	for _, squad := range l.Fleet {
		l.add(capitalised(strings.ReplaceAll(squad.Kind.String(), "-", " ")), "%s", describeSquad(squad))
	}
	if l.town.Offers[town.Evacuation] {
		l.add("Wait for a bus", "Schools, hospitals and care homes, and those with no car or lift who are over %s km "+
			"from safety", figure(l.Response.WalkLimitM/1000))
	}
}

func describeSquad(s scenario.Squad) string {
	ready := "ready at once"
	if s.ReadyS > 0 {
		ready = "ready after " + words.Duration(s.ReadyS)
	}
	if s.Kind == scenario.RoadCrew {
		return fmt.Sprintf("%s, %s; %s to clear a stretch of road", words.Count(s.Count), ready, words.Duration(s.WorkS))
	}
	return fmt.Sprintf("%s with %s, %s; %s for each rider to get on and off", words.Count(s.Count),
		words.Plural(s.Seats, "seat", "seats"), ready, words.Duration(s.BoardS+s.AlightS))
}

func (l *assumptionList) hazards() {
	l.topic = "Hazards"
	for i := range l.Hazards {
		l.add(capitalised(l.Hazards[i].Name), "%s", capitalised(describeHazard(&l.Hazards[i])))
	}
}

func describeHazard(h *scenario.Hazard) string {
	text := "comes after " + words.Duration(h.AtS)
	if h.Kind == scenario.Flood {
		text = figure(h.DepthM) + " m of water " + text
	}
	if !math.IsInf(h.UntilS, 1) {
		text += " and lasts until " + words.Duration(h.UntilS)
	}
	if h.WarningS > 0 {
		text += ", with a warning of " + words.Duration(h.WarningS)
	} else {
		text += ", with no warning"
	}
	if h.Debris {
		text += "; debris blocks its roads"
	}
	if h.Kind == scenario.Flood && h.DepthM >= h.FatalDepthM {
		text += "; it is fatal outdoors"
	}
	if h.Kind != scenario.Flood || h.DepthM >= hazard.DestroysM {
		text += "; it kills " + percent(h.Lethality) + " of those in what it destroys"
	}
	return text
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
