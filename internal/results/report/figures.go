package report

import (
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/words"
)

// figure is one of the few numbers under the headline.
type figure struct {
	Name, Value, Note string
	Bad               bool
}

func keyFigures(s *findings.Summary) []figure {
	p := s.People
	list := []figure{{Name: "Evacuees", Value: words.Count(p.Evacuees), Note: "of " + words.People(p.Total)}}
	if p.Evacuees == 0 {
		return list
	}
	clearance := func(name string, seconds *float64) figure {
		f := figure{Name: name, Value: timeOrNever(s, seconds), Bad: seconds == nil}
		if seconds == nil && s.IsUnfinished() {
			f.Note = "in the " + words.Duration(s.EndS) + " simulated"
		}
		return f
	}
	all := clearance("Everyone out", s.ClearanceS.P100)
	if allWhoCanAreOut(s) {
		all = figure{Name: "Last out", Value: words.Duration(s.LastSafeS), Note: "of those who can leave"}
	}
	left := figure{Name: "Left behind", Value: "None"}
	if n := p.Evacuees - p.Safe; n > 0 {
		left.Value, left.Note, left.Bad = words.Count(n), words.Percent(n, p.Evacuees)+" of evacuees", true
	}
	if s.UnderWay {
		left.Name = "Not yet out"
	}
	list = append(list, clearance("Half out", s.ClearanceS.P50), clearance("90% out", s.ClearanceS.P90))
	if list = append(list, all, left); p.Casualties > 0 {
		list = append(list, figure{"Of them, casualties", words.Count(p.Casualties), "a rough estimate", true})
	}
	return list
}

// allWhoCanAreOut reports whether some never get out, and the run went on until the rest had.
func allWhoCanAreOut(s *findings.Summary) bool {
	return s.ClearanceS.P100 == nil && !s.IsUnfinished() && s.People.Safe > 0
}

// timeOrNever says "Never" only if the run went on until nothing more could happen.
func timeOrNever(s *findings.Summary, seconds *float64) string {
	switch {
	case seconds != nil:
		return words.Duration(*seconds)
	case s.IsUnfinished():
		return "Not reached"
	}
	return "Never"
}

// Travel says how the safe evacuees arrived, or is empty if there are none.
func (p *page) Travel() string {
	var parts []string
	for _, mode := range []struct {
		people int
		how    string
	}{
		{p.Modes.Car, " in their own car"}, {p.Modes.Lift, " with a lift"}, {p.Modes.Foot, " on foot"},
		{p.Modes.Bus, " by bus or van"}, {p.Modes.Ambulance, " by ambulance"},
	} {
		if mode.people > 0 {
			parts = append(parts, words.Count(mode.people)+mode.how)
		}
	}
	if parts == nil {
		return ""
	}
	return "Arrivals: " + strings.Join(parts, ", ") + "."
}

// DelayPerCarS is the mean time that a car loses in queues. The delay is that of all traffic, so all cars share it.
func (p *page) DelayPerCarS() float64 {
	return p.Traffic.DelayVehH * 3600 / float64(p.Traffic.Cars+p.Traffic.OtherCars)
}

// StayAnyway is how far the ordered zones' evacuees fall short of their residents. Someone who is in another ordered
// zone at the time counts there, so the zones are taken together.
func (p *page) StayAnyway() int {
	n := 0
	for _, zone := range p.Zones {
		if isOrderedOut(zone) {
			n += zone.Residents - zone.Evacuees
		}
	}
	return max(n, 0)
}

// OutAndAbout reports whether there are signs that an order finds people away from home.
func (p *page) OutAndAbout() bool {
	return p.Traffic.OtherCars > 0 ||
		slices.ContainsFunc(p.Zones, func(z findings.Zone) bool { return z.Evacuees > z.Residents })
}
