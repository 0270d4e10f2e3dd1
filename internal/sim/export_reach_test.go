package sim

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/sim/dispatch"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// CanServe reports whether an idle vehicle could drive to a request now, and on to safety, by the public's roads.
// It spreads along the turns, and shares nothing with the dispatcher's search.
func (s *Sim) CanServe(r dispatch.Request) bool {
	t, rules := s.run.Town, s.run.Atlas.Rules
	connects := func(from, to roads.Doorstep) bool { return t.Turns(roads.Car).Connects(t.Net, from, to, rules) }
	leadsOut := r.Service == town.Maintenance
	if quest, _ := s.run.Atlas.ToSafety(r.Places[0]); !leadsOut {
		for _, safety := range quest.Others {
			leadsOut = leadsOut || connects(r.Places[0], safety.At)
		}
	}
	return leadsOut && slices.ContainsFunc(r.Places, func(place roads.Doorstep) bool {
		return slices.ContainsFunc(r.Idle, func(vehicle roads.Doorstep) bool { return connects(vehicle, place) })
	})
}
