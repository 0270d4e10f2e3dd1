package report

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/words"
)

const mostVehiclesUnfolded = 8

// fleet is the section on buses, ambulances and road crews.
type fleet struct {
	Services []service
	// Main holds the busiest vehicles of a long list, and Folded the rest.
	Main, Folded         []findings.Vehicle
	Crews, Wrecked, Idle int
	Waits                []wait
}

type service struct {
	findings.Service
	Title, Verdict string
	// Short says that one wave would need more vehicles than there are.
	Short bool
}

type wait struct {
	findings.Wait
	For string
}

// serviceWords are a service's title, the words that count its vehicles, and what someone waits for.
type serviceWords struct{ title, one, many, aVehicle string }

func wordsFor(service string) serviceWords {
	if service == "ambulance" {
		return serviceWords{"Ambulances", "ambulance", "ambulances", "an ambulance"}
	}
	return serviceWords{"Buses and vans", "vehicle", "vehicles", "a bus"}
}

// roadCrew is the Kind of a vehicle that carries nobody.
const roadCrew = "road-crew"

// newFleet returns nil if there is no fleet and nobody needed one.
func newFleet(r *findings.Rescue) *fleet {
	if len(r.Services) == 0 && len(r.Vehicles) == 0 {
		return nil
	}
	f := &fleet{Main: r.Vehicles}
	for _, s := range r.Services {
		f.Services = append(f.Services, service{s, wordsFor(s.Name).title, verdict(s), s.OneWave > s.Vehicles})
	}
	for _, w := range r.LongestWaits {
		f.Waits = append(f.Waits, wait{w, wordsFor(w.Service).aVehicle})
	}
	for _, v := range r.Vehicles {
		if v.Kind == roadCrew {
			f.Crews++
		}
		if v.WreckedS != nil {
			f.Wrecked++
		} else if v.Trips == 0 && v.People == 0 && v.Km == 0 {
			f.Idle++
		}
	}
	if len(r.Vehicles) > mostVehiclesUnfolded {
		busiest := slices.SortedStableFunc(slices.Values(r.Vehicles), func(a, b findings.Vehicle) int {
			return cmp.Compare(b.People, a.People)
		})
		f.Main, f.Folded = busiest[:mostVehiclesUnfolded], busiest[mostVehiclesUnfolded:]
	}
	return f
}

// verdict says whether a service has vehicles enough, and who goes without.
func verdict(s findings.Service) string {
	w := wordsFor(s.Name)
	if s.People == 0 {
		return "Nobody needs " + w.aVehicle + "."
	}
	text := words.Plural(s.People, "person needs ", "people need ") + w.aVehicle
	if s.Vehicles == 0 {
		return text + ", and the plan has none."
	}
	if missed := s.People - s.Carried; missed > 0 {
		text += ", and " + words.Plural(missed, "is", "are") + " not collected"
	}
	text += ". Carrying them in one wave would take " + words.Plural(s.OneWave, w.one, w.many) + ", and the plan has "
	if s.OneWave > s.Vehicles {
		text += "only "
	}
	return text + words.Count(s.Vehicles) + "."
}
