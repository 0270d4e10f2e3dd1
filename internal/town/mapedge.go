package town

import (
	"sync"

	"github.com/clearway-sim/clearway/internal/geo"
)

const (
	// nearEdgeM is how close to the map's edge a road must end to be taken as cut off there.
	nearEdgeM = 300
	// nearShoreM is how close to the sea a road must end to be taken as ending at it.
	nearShoreM = 1000
)

// mapEdge returns a test for whether a road that ends at a point goes on beyond the map.
//
// Extracts are cut along a box, which the file may declare, or along a boundary, which it does not. The outline
// of the roads stands in for that boundary, except by the sea, where roads really end.
func (b *builder) mapEdge() func(geo.Point) bool {
	plane := b.Net.Plane
	outline := sync.OnceValue(func() *geo.SegmentIndex {
		points := make([]geo.XY, len(b.Net.Junctions))
		for j, junction := range b.Net.Junctions {
			points[j] = plane.Project(junction.At)
		}
		return geo.IndexSegments(geo.Hull(points), nearShoreM)
	})
	shores := sync.OnceValue(func() *geo.SegmentIndex {
		var segments []geo.Segment
		for _, shore := range b.Map.Shores {
			for i := 1; i < len(shore); i++ {
				segments = append(segments, geo.Segment{From: plane.Project(shore[i-1]), To: plane.Project(shore[i])})
			}
		}
		return geo.IndexSegments(segments, nearShoreM)
	})
	return func(p geo.Point) bool {
		if box := b.Map.Bounds; box != nil && box.DepthM(p) <= nearEdgeM {
			return true
		}
		at := plane.Project(p)
		return outline().Within(at, nearEdgeM) && !shores().Within(at, nearShoreM)
	}
}
