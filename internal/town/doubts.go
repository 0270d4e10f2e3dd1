package town

import (
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/internal/town/roads"
)

func (a *attacher) warnOfCare() {
	if a.Scenario.Population.NeedsHelpInCare != nil {
		return
	}
	people := 0
	for i := range a.Lots {
		if home := &a.Buildings[a.Lots[i].Building]; home.IsCare() && home.IsConcerned() {
			people += a.Lots[i].Size()
		}
	}
	a.warnings.Add("care-needs-not-given", people, "Some people are in hospitals or care homes, and were taken to be "+
		"as able to leave as anyone else. Set population.needs_help_in_care.")
}

func (a *attacher) mayDrive(lot *Lot) bool {
	return lot.Cars > 0 || lot.Cars == Drawn && a.Scenario.Population.Carless < 1
}

func (a *attacher) warnOfGates() {
	people := 0
	for i := range a.Lots {
		home := &a.Buildings[a.Lots[i].Building]
		s := home.Doorsteps[roads.Car].Street
		if s == roads.NoStreet || !home.IsConcerned() || !a.mayDrive(&a.Lots[i]) {
			continue
		}
		free := func(l roads.LinkID) bool { return a.usable(l, roads.Car) && !a.widestGraphs[roads.Car].BehindGate(l) }
		if !free(s.Forward()) && !free(s.Forward().Reverse()) {
			people += a.Lots[i].Size()
		}
	}
	a.warnings.Add("behind-gate", people, "Some people can drive out only through a gate or a private road. They were "+
		"taken to be its residents, and able to open it.")
}

func (a *attacher) warnOfFootOnly() {
	if len(a.Sites[roads.Car].Exits)+len(a.Sites[roads.Car].Shelters) == 0 && !a.Scenario.AutoExits {
		return // The plan is one for walkers.
	}
	people := 0
	for i := range a.Lots {
		lot := &a.Lots[i]
		home := &a.Buildings[lot.Building]
		footOnly := home.Doorsteps[roads.Car] == roads.NoDoorstep && home.Doorsteps[roads.Foot] != roads.NoDoorstep
		if footOnly && a.mayDrive(lot) && home.IsConcerned() {
			people += lot.Size()
		}
	}
	a.warnings.Add("no-way-by-car", people, "Some people can reach an exit or shelter only on foot, and leave their "+
		"cars at home. If a road does lead out, list it under exits.")
}

// warnOfUnreachable names the listed exits and shelters that no ordered home can reach.
func (a *attacher) warnOfUnreachable() {
	listed := a.Destinations[:len(a.Scenario.Exits)+len(a.Scenario.Shelters)]
	if len(listed) == 0 {
		return
	}
	reached := [2]func() []bool{
		sync.OnceValue(func() []bool { return a.reach(roads.Car) }),
		sync.OnceValue(func() []bool { return a.reach(roads.Foot) }),
	}
	for _, d := range listed {
		mode, how := roads.Car, "by car"
		if len(d.Junctions[mode]) == 0 {
			mode, how = roads.Foot, "on foot"
		}
		if !slices.ContainsFunc(a.Net.Arriving(d.Junctions[mode]), func(s roads.State) bool { return reached[mode]()[s] }) {
			a.warnings.Add("unreachable-destination", 1, "An exit or shelter cannot be reached from any ordered home; "+
				"the first is %q, %s. It may be on a one-way road that leads inward, or behind a gate.", d.Name, how)
		}
	}
}

func (a *attacher) reach(mode roads.Mode) []bool {
	peopled := make([]bool, len(a.Net.Streets))
	for i := range a.Buildings {
		if s := a.Buildings[i].Doorsteps[mode].Street; s != roads.NoStreet {
			peopled[s] = true
		}
	}
	var from []roads.LinkID
	for l := range roads.LinkID(a.Net.Links()) {
		if peopled[l.Street()] && a.usable(l, mode) {
			from = append(from, l)
		}
	}
	return a.widestGraphs[mode].Reach(from)
}
