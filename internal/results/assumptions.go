package results

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/sim/walking"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/words"
)

// assumptionList spells the figures that a run used, and leaves out those that cannot have mattered.
type assumptionList struct {
	*scenario.Scenario
	town  *town.Town
	topic string
	items []findings.Assumption
}

func assumptions(t *town.Town) []findings.Assumption {
	l := &assumptionList{Scenario: t.Scenario, town: t}
	l.people()
	l.response()
	l.traffic()
	l.roadChanges()
	l.topic = "Run"
	l.add("Map", "%s", filepath.Base(l.Map.Path))
	l.add("Time limit", "%s", words.Duration(l.DurationS))
	return l.items
}

func (l *assumptionList) add(name, format string, args ...any) {
	l.items = append(l.items, findings.Assumption{Topic: l.topic, Name: name, Value: fmt.Sprintf(format, args...)})
}

func (l *assumptionList) anyLot(test func(town.Lot) bool) bool {
	return slices.ContainsFunc(l.town.Lots, test)
}

// figure spells a number with no more digits than a user would have typed.
func figure(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000, 'f', -1, 64) }

func percent(share float64) string { return figure(share*100) + "%" }

func (l *assumptionList) people() {
	l.topic = "People"
	p, total := &l.Population, words.Count(l.town.People)
	switch {
	case p.Households != nil:
		l.add("Population", "%s, from %s", total, filepath.Base(p.Households.Path))
	case p.Total > 0:
		l.add("Population", "%s on the whole map, spread over its homes by floor area", total)
	default:
		l.add("Population", "%s, estimated at %d m² of floor a person", total, town.FloorM2PerPerson)
	}
	if p.Households == nil {
		l.add("Household size", "%s people on average", figure(p.HouseholdSize))
	}
	if l.anyLot(func(lot town.Lot) bool { return lot.Cars == town.Drawn }) {
		l.add("Cars taken", "%s a household", figure(p.CarsPerHousehold))
		l.add("No car", "%s of households, of which %s get a lift", percent(p.Carless), percent(p.Lift))
	}
	if l.anyLot(func(lot town.Lot) bool { return lot.NeedsHelp == town.Drawn }) {
		l.add("Cannot leave unaided", "%s", percent(p.NeedsHelp))
	}
	l.add("Whereabouts", "Everyone is at home")
}

func (l *assumptionList) response() {
	l.topic = "Response"
	r := &l.Response
	if l.anyLot(func(lot town.Lot) bool { return lot.Delay != town.Drawn }) {
		l.add("Stated departures", "As the households file gives them")
	}
	if l.anyLot(func(lot town.Lot) bool { return lot.Delay == town.Drawn }) {
		l.add("Departures", "%s: half by %s after the order, 90%% by %s", r.Departure.Description,
			words.Duration(r.Departure.DelayS(0.5)), words.Duration(r.Departure.DelayS(0.9)))
	}
	least, most := 1.0, 0.0
	for _, zone := range l.Zones {
		least, most = min(least, zone.Compliance), max(most, zone.Compliance)
	}
	if least == most {
		l.add("Obey the order", "%s of households", percent(least))
	} else if least < most {
		l.add("Obey the order", "%s to %s of households, by zone", percent(least), percent(most))
	}
	if r.Shadow.Share > 0 {
		l.add("Leave unasked", "%s of households within %s km", percent(r.Shadow.Share), figure(r.Shadow.WithinM/1000))
	} else {
		l.add("Leave unasked", "Nobody")
	}
	if l.AutoExits {
		l.add("Exits", "On main roads 1 km beyond the area that leaves, or at the map's edge")
	}
	if len(l.Shelters) > 0 && len(l.town.Destinations) > len(l.Shelters) {
		l.add("Go to a shelter", "%s of drivers", percent(r.ToShelter))
	}
	l.add("Walking speed", "%s m/s, standard deviation %s; the elderly %s m/s",
		figure(r.WalkSpeed.MeanMps), figure(r.WalkSpeed.SDMps), figure(r.WalkSpeed.ElderlyMps))
}

func (l *assumptionList) traffic() {
	l.topic = "Traffic"
	t := &l.Traffic
	switch t.CapacityRule {
	case scenario.BySpeed:
		l.add("Lane capacity", "by-speed: 45 vehicles an hour for each mph of free speed, up to 1,700 "+
			"(multi-lane roads 1,900, motorways 2,250)")
	case scenario.ByClass:
		l.add("Lane capacity", "by-class: from 2,000 vehicles an hour on trunk roads to 600 on residential streets")
	case scenario.FixedCapacity:
		l.add("Lane capacity", "%s vehicles an hour on every road", figure(t.LaneVehH))
	}
	l.add("Standing queue", "%s vehicles a kilometre of lane", figure(t.JamDensity))
	l.add("Capacity lost in a queue", "%s", percent(t.CapacityDrop))
	l.add("Drivers who avoid queues", "%s", percent(t.Reroute))
	l.add("Weather", "%s of capacity, %s of speed", percent(t.WeatherCapacity), percent(t.WeatherSpeed))
	l.add("Footways", "%s people a second for each metre of width", figure(walking.PeoplePerMetreSecond))
}

func (l *assumptionList) roadChanges() {
	l.topic = "Changes to roads"
	for i := range l.Roads {
		change := &l.Roads[i]
		value := strings.Join(effectsOf(change), ", ")
		if change.FromS > 0 {
			value += " from " + words.Duration(change.FromS)
		}
		if !math.IsInf(change.UntilS, 1) {
			value += " until " + words.Duration(change.UntilS)
		}
		l.add(subjectOf(change), "%s", strings.ToUpper(value[:1])+value[1:])
	}
}

func subjectOf(change *scenario.RoadChange) string {
	switch {
	case change.Area != nil:
		return "The roads in an area"
	case change.Street != "":
		return change.Street
	case len(change.Ways) > 1:
		return fmt.Sprintf("Way %d and %d more", change.Ways[0], len(change.Ways)-1)
	}
	return fmt.Sprintf("Way %d", change.Ways[0])
}

func effectsOf(change *scenario.RoadChange) (effects []string) {
	add := func(holds bool, effect string) {
		if holds {
			effects = append(effects, effect)
		}
	}
	add(change.CloseToCars && change.CloseToWalkers, "closed")
	add(change.CloseToCars && !change.CloseToWalkers, "closed to cars")
	add(!change.CloseToCars && change.CloseToWalkers, "closed to walkers")
	add(change.CapacityVehH > 0, figure(change.CapacityVehH)+" vehicles an hour each way")
	add(change.Contraflow == scenario.ContraflowForward, "all lanes run with the way")
	add(change.Contraflow == scenario.ContraflowBackward, "all lanes run against the way")
	add(change.Open, "open to all")
	add(effects == nil, "unchanged")
	return effects
}
