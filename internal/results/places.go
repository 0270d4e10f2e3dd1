package results

import (
	"cmp"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

func pointOf(t *town.Town, at state.Location) geo.Point {
	if at.Building != town.NoBuilding {
		return t.Buildings[at.Building].At
	}
	return t.Net.PointOf(at.Where)
}

func streetOf(t *town.Town, at state.Location) string {
	street := at.Where.Street
	if at.Building != town.NoBuilding {
		street = t.Buildings[at.Building].Address
	}
	if street == roads.NoStreet {
		return ""
	}
	return t.Net.Streets[street].Way.Name
}

// nameOf returns a building's own name, or else its street's. It may be empty.
func nameOf(t *town.Town, at state.Location) string {
	return cmp.Or(t.Names[at.Building], streetOf(t, at))
}
