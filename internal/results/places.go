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

func addressOf(t *town.Town, at state.Location) roads.StreetID {
	if at.Building != town.NoBuilding {
		return t.Buildings[at.Building].Address
	}
	return at.Where.Street
}

func streetOf(t *town.Town, at state.Location) string {
	if street := addressOf(t, at); street != roads.NoStreet {
		return t.Net.Streets[street].Way.Name
	}
	return ""
}

// nameOf returns a building's own name, or else its street's, or else the nearest named street's. It may be empty.
func nameOf(t *town.Town, at state.Location) string {
	name, street := cmp.Or(t.Names[at.Building], streetOf(t, at)), addressOf(t, at)
	if name != "" || street == roads.NoStreet {
		return name
	}
	if near := t.Net.NameNear(street); near != "" {
		return "Near " + near
	}
	return ""
}
