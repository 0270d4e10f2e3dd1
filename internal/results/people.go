package results

import (
	"cmp"
	"iter"
	"slices"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

var modes = [...]string{
	state.OwnCar: "car", state.SameCar: "car", state.Lift: "lift", state.OnFoot: "foot",
	state.Bus: "bus", state.Ambulance: "ambulance",
}

func people(t *town.Town, run *sim.Sim) iter.Seq[findings.Person] {
	return func(yield func(findings.Person) bool) {
		var sightings []state.Sighting
		run.Census(func(s state.Sighting) { sightings = append(sightings, s) }, func(*state.Vehicle) {})
		slices.SortFunc(sightings, func(a, b state.Sighting) int { return cmp.Compare(a.First, b.First) })
		for i := range sightings {
			person := describe(t, &sightings[i])
			for range sightings[i].People {
				if !yield(person) {
					return
				}
				person.ID++
			}
		}
	}
}

// describe returns the first of a party. The rest differ only in id.
func describe(t *town.Town, s *state.Sighting) findings.Person {
	home := t.HomeOf(s.First)
	person := findings.Person{
		ID: uint32(s.First), Home: home.At, Mode: modes[s.Means], DepartS: secondsIfEver(s.Departed),
		SafeS: secondsIfEver(s.SafeAt), Outcome: outcomes[s.Status], Reason: reasons[s.Reason].code,
	}
	if group := t.Group(home.Group); group != nil {
		person.Group = group.Name
	} else if t.Residents < t.People {
		person.Group = scenario.Residents
	}
	if s.Role == state.Shadow {
		person.Outcome = "shadow"
	}
	zone := home.Zone
	if s.Role == state.Evacuee {
		zone = s.Zone
	}
	if zone != town.NoZone {
		person.Zone = t.Zones[zone].Name
	}
	if s.Destination != town.NoDestination {
		person.Destination = t.Destinations[s.Destination].Name
	}
	return person
}

func secondsIfEver(at tick.Tick) float64 {
	if at == tick.Never {
		return -1
	}
	return at.Seconds()
}
