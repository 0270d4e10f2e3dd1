package results

import (
	"fmt"
	"strings"

	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/words"
)

func (l *assumptionList) files() {
	l.topic = "Files"
	for _, reading := range l.town.Readings {
		l.add(reading.Of, "%s", reading.Account)
	}
}

func (l *assumptionList) groups() {
	l.topic = "Groups, on top of the residents"
	for i := range l.Population.Groups {
		group := &l.Population.Groups[i]
		value := describeGroup(group)
		if group.Departure != nil {
			value += ". " + describeDeparture(*group.Departure)
		}
		l.add(group.Name, "%s", value)
	}
}

func describeGroup(g *scenario.Group) string {
	parts := []string{words.People(g.People) + " along the streets of an area"}
	if g.Area == nil {
		parts[0] = fmt.Sprintf("%s at %v", words.People(g.People), g.At)
	}
	switch {
	case g.PerCar == nil:
		parts = append(parts, "with cars as the residents have them")
	case *g.PerCar == 0:
		parts = append(parts, "with no cars")
	default:
		parts = append(parts, figure(*g.PerCar)+" to a car")
	}
	if g.Transport {
		parts = append(parts, "calling for a bus")
	}
	if g.NeedsHelp != nil {
		parts = append(parts, percent(*g.NeedsHelp)+" unable to leave unaided")
	}
	return strings.Join(parts, ", ")
}

func describePlanned(road *town.PlannedRoad) string {
	lanes := words.Plural(road.Lanes/2, "lane", "lanes") + " each way"
	if road.Lanes == 1 {
		lanes = "one way"
	} else if road.Lanes%2 == 1 {
		lanes = fmt.Sprintf("%d lanes out and %d back", road.Lanes/2+1, road.Lanes/2)
	}
	return fmt.Sprintf("%s km of new road from %s to %s, %s at %s km/h", words.Amount(road.LengthM/1000),
		nameOfWay(&road.Joins[0]), nameOfWay(&road.Joins[1]), lanes, words.Amount(road.SpeedKmh))
}

func nameOfWay(way *streetmap.Way) string {
	if way.Name == "" {
		return fmt.Sprintf("way %d", way.ID)
	}
	return way.Name
}
