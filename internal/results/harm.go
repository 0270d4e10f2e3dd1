package results

import (
	"cmp"
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

const mostMargins = 20

// harmCount works out what the hazards did, and how much time each building in their path had to spare.
type harmCount struct {
	town *town.Town
	// buildings is nil without hazards.
	buildings []exposure
}

type exposure struct {
	people, caught int
	// last is when the last of them left, or tick.Never.
	last tick.Tick
}

func newHarmCount(t *town.Town) *harmCount {
	if len(t.Hazards) == 0 {
		return &harmCount{town: t}
	}
	return &harmCount{t, make([]exposure, len(t.Buildings))}
}

// see takes someone who is not safe. Those in a ruin were counted when it fell.
func (h *harmCount) see(s *state.Sighting, end tick.Tick) {
	if h.buildings == nil || s.Building == town.NoBuilding {
		return
	}
	if b := &h.buildings[s.Building]; h.town.Buildings[s.Building].Falls >= end {
		b.people, b.last = b.people+int(s.People), tick.Never
	}
}

func (h *harmCount) fill(f *findings.Findings, run *sim.Sim) {
	harm, places := &f.Summary.Harm, map[geo.Point]int{}
	for ledger := range run.Ledgers() {
		harm.BuildingsDestroyed += int(ledger.BuildingsDestroyed)
		harm.VehiclesWrecked += int(ledger.VehiclesWrecked)
		f.Summary.Emerged.People += int(ledger.EmergedPeople)
		f.Summary.Emerged.Pets += int(ledger.EmergedPets)
		for id, left := range ledger.Leavers {
			b := &h.buildings[id]
			b.people, b.last = b.people+int(left.People), max(b.last, left.Last)
		}
		for _, catch := range ledger.Catches {
			at := pointOf(h.town, catch.Location)
			if _, known := places[at]; !known {
				places[at], f.Catches = len(f.Catches), append(f.Catches, findings.Catch{At: at})
			}
			place := &f.Catches[places[at]]
			place.People, place.Casualties = place.People+int(catch.People), place.Casualties+int(catch.Dead)
			if harm.Caught += int(catch.People); catch.Building != town.NoBuilding {
				h.buildings[catch.Building].caught += int(catch.People)
			}
		}
	}
	f.Margins = h.margins()
	harm.Margins = append([]findings.Margin{}, f.Margins[:min(len(f.Margins), mostMargins)]...)
}

func (h *harmCount) margins() (margins []findings.Margin) {
	for id, b := range h.buildings {
		building := &h.town.Buildings[id]
		if b.people+b.caught == 0 || building.Reached == tick.Never {
			continue
		}
		margin := findings.Margin{
			Place: nameOf(h.town, state.Location{Building: town.BuildingID(id)}), At: lonLat(building.At),
			People: max(b.people, b.caught), Caught: b.caught, HazardS: seconds(building.Reached),
		}
		if b.last != tick.Never && b.people >= b.caught {
			margin.MarginS = new(margin.HazardS - seconds(b.last))
		}
		margins = append(margins, margin)
	}
	spareS := func(m findings.Margin) float64 { return *cmp.Or(m.MarginS, new(math.Inf(-1))) }
	slices.SortStableFunc(margins, func(a, b findings.Margin) int {
		return cmp.Or(cmp.Compare(spareS(a), spareS(b)), cmp.Compare(b.Caught, a.Caught), cmp.Compare(b.People, a.People))
	})
	return margins
}
