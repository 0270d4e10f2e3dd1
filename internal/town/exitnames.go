package town

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// exitName names an exit for its road and its side of the zone that it serves.
func (b *builder) exitName(l roads.LinkID) string {
	at := b.Net.Junctions[b.Net.To(l)].At
	center, nearestM := b.extent.Center(), math.Inf(1)
	for _, zone := range b.Zones {
		if outline := zone.Region.Outline(); len(outline) > 0 && !zone.StayIndoors {
			if box := geo.BoxAround(slices.Values(outline[0][0])); box.DistanceM(at) < nearestM {
				center, nearestM = box.Center(), box.DistanceM(at)
			}
		}
	}
	return fmt.Sprintf("%s (%s)", cmp.Or(b.Net.Way(l).Name, "Unnamed road"), compass(geo.PlaneAt(center).Project(at)))
}

func compass(toward geo.XY) string {
	const tan22 = 0.4142
	northSouth, eastWest := "north", "east"
	if toward.Y < 0 {
		northSouth = "south"
	}
	if toward.X < 0 {
		eastWest = "west"
	}
	switch x, y := math.Abs(toward.X), math.Abs(toward.Y); {
	case x < y*tan22:
		return northSouth
	case y < x*tan22:
		return eastWest
	}
	return northSouth + "-" + eastWest
}

func uniqueName(base string, taken map[string]bool) string {
	name := base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s %d", base, n)
	}
	taken[name] = true
	return name
}
