package results

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"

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

// Assumptions lists the figures that every run of a town uses.
func Assumptions(t *town.Town) []findings.Assumption {
	l := &assumptionList{Scenario: t.Scenario, town: t}
	l.people()
	l.groups()
	l.response()
	l.traffic()
	l.roadChanges()
	l.fleet()
	l.hazards()
	l.files()
	l.commands()
	l.topic = "Run"
	l.add("Map", "%s", filepath.Base(l.Map.Path))
	l.add("Time limit", "The run stops after %s at most", words.Duration(l.DurationS))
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

func shareOf(share float64, whom string) string {
	if share == 0 {
		return "Nobody"
	}
	return percent(share) + " of " + whom
}

func kmh(metresPerSecond float64) string { return words.Amount(metresPerSecond*3.6) + " km/h" }

func (l *assumptionList) people() {
	l.topic = "People"
	p, total := &l.Population, words.Count(l.town.Residents)
	switch {
	case p.Households != nil:
		l.add("Population", "%s, from %s", total, filepath.Base(p.Households.Path))
	case p.Census != nil:
		l.add("Population", "%s, from %s, spread over each area's homes by floor area", total, filepath.Base(p.Census.Path))
	case p.Total > 0:
		l.add("Population", "%s on the whole map, spread over its homes by floor area", total)
	default:
		l.add("Population", "%s, estimated at %d m² of floor a person", total, town.FloorM2PerPerson)
	}
	if p.Households == nil {
		l.add("Household size", "%s people on average", figure(p.HouseholdSize))
	}
	if l.anyLot(func(lot town.Lot) bool { return lot.Cars == town.Drawn }) {
		l.add("Cars taken", "%s for each household, on average", figure(p.CarsPerHousehold))
		l.add("No car", "%s of households, of which %s get a lift", percent(p.Carless), percent(p.Lift))
	}
	if l.anyLot(func(lot town.Lot) bool { return lot.NeedsHelp == town.Drawn }) {
		where := ""
		if p.NeedsHelpInCare != nil {
			where = " outside hospitals and care homes"
		}
		l.add("Cannot leave unaided", "%s%s", shareOf(p.NeedsHelp, "people"), where)
	}
	if p.NeedsHelpInCare != nil {
		l.add("In hospitals and care homes", "%s cannot leave unaided", shareOf(*p.NeedsHelpInCare, "people"))
	}
	if minutes := int(l.StartS / 60); l.DailyLife {
		l.add("Whereabouts", "At home, work, school, shops and meetings, or on the way, as at %02d:%02d on a weekday",
			minutes/60, minutes%60)
	} else {
		l.add("Whereabouts", "Everyone is at home")
	}
}

func (l *assumptionList) response() {
	l.topic = "Response"
	r := &l.Response
	if l.anyLot(func(lot town.Lot) bool { return lot.Delay != town.Drawn }) {
		l.add("Stated departures", "As the households file gives them")
	}
	if l.anyLot(func(lot town.Lot) bool { return lot.Delay == town.Drawn }) {
		l.add("Setting off", "%s", describeDeparture(r.Departure))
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
	for i := range l.Zones {
		if zone := &l.Zones[i]; zone.After != nil {
			l.add("Order for "+zone.Name, "%s", capitalised(describeOrder(l.Scenario, zone)))
		}
		if zone := &l.Zones[i]; zone.Early > 0 {
			l.add("Leave "+zone.Name+" early", "%s, at the first order", shareOf(zone.Early, "households"))
		}
	}
	if r.Shadow.Share > 0 {
		l.add("Leave unasked", "%s of households within %s km of the area that leaves",
			percent(r.Shadow.Share), figure(r.Shadow.WithinM/1000))
	} else {
		l.add("Leave unasked", "Nobody")
	}
	if l.AutoExits {
		l.add("Exits", "On main roads 1 km beyond the area that leaves, or at the map's edge")
	}
	if len(l.Shelters) > 0 && len(l.town.Destinations) > len(l.Shelters) {
		l.add("Go to a shelter", "%s of drivers", percent(r.ToShelter))
	}
	l.add("Walking speed", "%s on average, give or take %s; the elderly %s",
		kmh(r.WalkSpeed.MeanMps), kmh(r.WalkSpeed.SDMps), kmh(r.WalkSpeed.ElderlyMps))
}

func describeDeparture(d scenario.Departure) string {
	switch lastS := d.DelayS(math.Nextafter(1, 0)); {
	case lastS == 0:
		return "Every household sets off as soon as it is told to"
	case lastS == d.DelayS(0):
		return "Every household sets off " + words.Duration(lastS) + " after the order"
	}
	return "Half of households set off within " + words.Duration(d.DelayS(0.5)) + " of the order, and 90% within " +
		words.Duration(d.DelayS(0.9))
}

func (l *assumptionList) traffic() {
	l.topic = "Traffic"
	t := &l.Traffic
	switch t.CapacityRule {
	case scenario.BySpeed:
		l.add("Lane capacity", "Faster roads carry more: 45 vehicles an hour for each mph (28 for each km/h), "+
			"up to 1,700, or 1,900 on multi-lane roads and 2,250 on motorways")
	case scenario.ByClass:
		l.add("Lane capacity", "From 2,000 vehicles an hour on trunk roads to 600 on residential streets")
	case scenario.FixedCapacity:
		l.add("Lane capacity", "%s vehicles an hour on every road", figure(t.LaneVehH))
	}
	l.add("Standing queue", "%s vehicles fill a kilometre of one lane", figure(t.JamDensity))
	l.add("Once a queue forms", "The road carries %s less", percent(t.CapacityDrop))
	l.add("Change route to avoid queues", "%s", shareOf(t.Reroute, "drivers"))
	if t.WeatherCapacity == 1 && t.WeatherSpeed == 1 {
		l.add("Weather", "Does not slow the traffic")
	} else {
		l.add("Weather", "Roads keep %s of their capacity and %s of their speed",
			percent(t.WeatherCapacity), percent(t.WeatherSpeed))
	}
	for _, b := range t.Background {
		l.add("Other traffic", "%s vehicles an hour from %v to %v", figure(b.VehH), b.From, b.To)
	}
	for _, j := range t.Junctions {
		for _, green := range j.Green {
			l.add("Junction at "+j.At.String(), "%s may go %s of the time", green.Street, percent(green.Share))
		}
	}
	l.add("Footways", "Carry %s people a second for each metre of width", figure(walking.PeoplePerMetreSecond))
}
