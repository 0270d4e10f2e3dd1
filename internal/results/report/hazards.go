package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/report/svgmap"
	"github.com/clearway-sim/clearway/internal/words"
)

// hazards is the section on what floods, fires and collapses did.
type hazards struct {
	// Story has a sentence for each kind of hazard.
	Story        string
	Figures      []figure
	LostShelters []findings.Shelter
	Margins      []marginRow
	// Mapped says that there is something for the map of margins to show.
	Mapped bool
	// Buildings counts those with people in a hazard's path, and Late those that are not empty in time.
	Buildings, Late int
}

type marginRow struct {
	findings.Margin
	Spare string
	Late  bool
}

// newHazards returns nil if there are none.
func newHazards(f *findings.Findings) *hazards {
	if len(f.Backdrop.Hazards) == 0 {
		return nil
	}
	s := &f.Summary
	h := &hazards{Story: story(f), Mapped: len(f.Margins)+len(f.Catches) > 0, Buildings: len(f.Margins)}
	for i := range f.Margins {
		if svgmap.IsLate(&f.Margins[i]) {
			h.Late++
		}
	}
	for _, m := range s.Harm.Margins {
		h.Margins = append(h.Margins, marginRow{m, spare(s, m.MarginS), svgmap.IsLate(&m)})
	}
	for _, shelter := range s.Shelters {
		if shelter.LostS != nil {
			h.LostShelters = append(h.LostShelters, shelter)
		}
	}
	pets := ""
	if s.Emerged.Pets > 0 {
		pets = "and " + words.Plural(s.Emerged.Pets, "pet", "pets")
	}
	casualties := ""
	if s.People.Casualties > 0 {
		casualties = words.Plural(s.People.Casualties, "may be a casualty", "may be casualties")
	}
	h.Figures = []figure{
		{"People caught", countOrNone(s.Harm.Caught), casualties, s.Harm.Caught > 0},
		{"People forced out", countOrNone(s.Emerged.People), pets, false},
		{"Buildings destroyed", countOrNone(s.Harm.BuildingsDestroyed), "", false},
		{"Vehicles wrecked", countOrNone(s.Harm.VehiclesWrecked), "", false},
	}
	if len(s.Shelters) > 0 {
		lost := len(h.LostShelters)
		h.Figures = append(h.Figures,
			figure{"Shelters lost", countOrNone(lost), "of " + words.Count(len(s.Shelters)), lost > 0})
	}
	return h
}

func countOrNone(n int) string {
	if n == 0 {
		return "None"
	}
	return words.Count(n)
}

// story says when each kind of hazard comes, the earliest first.
func story(f *findings.Findings) string {
	outlines := slices.SortedStableFunc(slices.Values(f.Backdrop.Hazards), func(a, b findings.HazardOutline) int {
		return cmp.Compare(a.AtS, b.AtS)
	})
	var sentences, told []string
	for _, first := range outlines {
		if slices.Contains(told, first.Kind) {
			continue
		}
		told = append(told, first.Kind)
		lastS, endS := first.AtS, first.UntilS
		for _, outline := range outlines {
			if outline.Kind == first.Kind {
				lastS, endS = outline.AtS, max(endS, outline.UntilS)
			}
		}
		text := "The " + first.Kind + " comes " + when(first.AtS)
		if when(lastS) != when(first.AtS) {
			text += ", and spreads until " + words.Duration(lastS)
		}
		if !math.IsInf(endS, 1) {
			text += "; it is over " + when(endS)
		}
		sentences = append(sentences, text+".")
	}
	if s := &f.Summary; s.TimedOut && outlines[len(outlines)-1].AtS > s.EndS {
		sentences = append(sentences, "The run ends at "+words.Duration(s.EndS)+", so later harm is not counted.")
	}
	return strings.Join(sentences, " ")
}

func when(seconds float64) string {
	if seconds <= 0 {
		return "at once"
	}
	return "after " + words.Duration(seconds)
}

// spare rounds down, unlike other times, so that it never overstates.
func spare(s *findings.Summary, marginS *float64) string {
	switch {
	case marginS == nil && s.TimedOut:
		return "Not yet empty"
	case marginS == nil:
		return "Never empty"
	case *marginS < 0:
		return words.Duration(-*marginS) + " late"
	case *marginS < 600:
		return words.Duration(math.Floor(*marginS))
	}
	return words.Duration(60 * math.Floor(*marginS/60))
}
