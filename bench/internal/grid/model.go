package grid

import (
	"context"
	"path/filepath"

	"github.com/clearway-sim/clearway/bench/internal/sumo"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Model returns, for SUMO, the streets, cars and routes of the scenario that WriteScenario has put in a folder.
func Model(ctx context.Context, dir string) (sumo.Model, error) {
	s, err := scenario.Load(filepath.Join(dir, ScenarioName), nil)
	if err != nil {
		return sumo.Model{}, err
	}
	t, err := town.Load(ctx, s, roads.ModelGrid)
	if err != nil {
		return sumo.Model{}, err
	}
	return sumo.ModelOf(t, sumo.Lane{
		SpeedKmH: SpeedKmH, CapacityVehH: CapacityVehH, JamDensityVehKm: JamDensityVehKm, CapacityDrop: CapacityDrop,
	})
}
