package hazard

import (
	"slices"
	"strings"
	"time"

	"github.com/clearway-sim/clearway/internal/geodata/vector"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
	"github.com/clearway-sim/clearway/internal/tick"
)

const dayS = 24 * 60 * 60

// timesOf returns each feature's time in the run.
func (h *Hazard) timesOf(features []vector.Feature, field string) (timesS []float64, err error) {
	if h.Source.UnitS > 0 {
		timesS, err = h.countedTimes(features, field)
	} else {
		timesS, err = h.calendarTimes(features, field)
	}
	if err == nil && slices.Min(timesS) > tick.Longest.Seconds() {
		err = features[0].FieldPlace(field).Errorf("every time is more than 7 days into the run").
			Fix("check the unit, and count the times from the fire's start")
	}
	return timesS, err
}

func (h *Hazard) countedTimes(features []vector.Feature, field string) (timesS []float64, err error) {
	for _, feature := range features {
		text := feature.Text(field)
		if _, _, isMoment := parseMoment(text); isMoment && strings.ContainsAny(text, ":-/") {
			return nil, feature.FieldPlace(field).Errorf("%s is a date or a clock time, which has no unit",
				usertext.Quote(text)).Fix("remove unit from the scenario's perimeters")
		}
		x, given, err := feature.Number(field)
		if err != nil {
			return nil, err
		}
		if !given {
			return nil, feature.FieldPlace(field).Errorf("the perimeter has no time").Fix("give it one, or remove it")
		}
		timesS = append(timesS, h.timeOf(x))
	}
	return timesS, nil
}

// calendarTimes counts from the earliest.
func (h *Hazard) calendarTimes(features []vector.Feature, field string) (timesS []float64, err error) {
	allDated := false
	for i, feature := range features {
		text, place := feature.Text(field), feature.FieldPlace(field)
		atS, dated, ok := parseMoment(text)
		switch {
		case !ok:
			return nil, place.Errorf("expected a date or a clock time but found %s", usertext.Quote(text)).
				Fix("write 2018-11-08 14:30 or 14:30, or for numbers add unit: s, min, h or d to the scenario's perimeters")
		case i > 0 && dated != allDated:
			return nil, place.Errorf("some times have a date and some have none").Fix("give every one its date")
		}
		timesS, allDated = append(timesS, atS), dated
	}
	firstS := slices.Min(timesS)
	if !allDated {
		firstS = afterLongestGap(timesS)
	}
	for i, atS := range timesS {
		if atS < firstS {
			atS += dayS
		}
		timesS[i] = atS - firstS + h.Source.OffsetS
	}
	return timesS, nil
}

// afterLongestGap returns the first of some clock times that may run through midnight.
func afterLongestGap(clocksS []float64) float64 {
	sorted := slices.Sorted(slices.Values(clocksS))
	firstS, longestS := sorted[0], sorted[0]+dayS-sorted[len(sorted)-1]
	for i := 1; i < len(sorted); i++ {
		if gapS := sorted[i] - sorted[i-1]; gapS > longestS {
			firstS, longestS = sorted[i], gapS
		}
	}
	return firstS
}

// parseMoment takes dates with the year first only, since 08/11/2018 is two different days.
func parseMoment(text string) (seconds float64, dated, ok bool) {
	text = strings.NewReplacer("/", "-", " UTC", "", "T", " ").Replace(strings.ToUpper(text))
	layouts := []string{"2006-1-2", "20060102", "200601021504", "20060102150405"}
	for _, clock := range []string{"15:04", "15:04:05", "3:04 PM", "3:04PM", "3:04:05 PM"} {
		if t, err := time.Parse(clock, text); err == nil {
			return float64(t.Hour()*3600 + t.Minute()*60 + t.Second()), false, true
		}
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			layouts = append(layouts, "2006-1-2 "+clock+zone)
		}
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return float64(t.Unix()), true, true
		}
	}
	return 0, false, false
}
