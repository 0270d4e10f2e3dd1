package town

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// refuseUnbuilt refuses what a scenario can say but a run would ignore.
func refuseUnbuilt(s *scenario.Scenario) error {
	zone := func(z scenario.Zone) bool { return z.After != nil || z.Early > 0 || z.Transport }
	shelter := func(h scenario.Shelter) bool { return h.HeightM > 0 || h.EntryPerMin > 0 }
	if s.DailyLife || len(s.Fleet)+len(s.Hazards)+len(s.Traffic.Background) > 0 || s.Population.NeedsHelpInCare != nil ||
		slices.ContainsFunc(s.Zones, zone) || slices.ContainsFunc(s.Shelters, shelter) {
		return fault.Place{File: s.File}.Errorf("fleets, hazards, daily life and their keys are not supported in this " +
			"version").Fix("remove them")
	}
	return nil
}
