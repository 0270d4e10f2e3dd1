package town

import (
	"math"
	"math/bits"
	"sync"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const (
	// nearEdgeM is how close to the map's edge a road must end to be taken as cut off there.
	nearEdgeM = 300
	// nearShoreM is how close to the sea a road must end to be taken as ending at it.
	nearShoreM = 1000
)

// mapEdge tells whether a road that ends at a point goes on beyond the map.
//
// Extracts are cut along a box, which the file may declare, or along a boundary, which it does not. The outline
// of the roads stands in for that boundary, except by the sea, where roads really end.
type mapEdge struct {
	plane           geo.Plane
	declared        *geo.Box
	nodes           func() []geo.XY
	outline, shores func() *geo.SegmentIndex
}

func (b *builder) mapEdge() *mapEdge {
	e := &mapEdge{plane: b.Net.Plane, declared: b.Map.Bounds}
	e.nodes = sync.OnceValue(func() []geo.XY {
		points := make([]geo.XY, len(b.Map.Nodes))
		for i, node := range b.Map.Nodes {
			points[i] = e.plane.Project(node.At)
		}
		return points
	})
	e.outline = sync.OnceValue(func() *geo.SegmentIndex { return geo.IndexSegments(geo.Hull(e.nodes()), nearShoreM) })
	e.shores = sync.OnceValue(func() *geo.SegmentIndex {
		var segments []geo.Segment
		for _, shore := range b.Map.Shores {
			for i := 1; i < len(shore); i++ {
				segments = append(segments, geo.Segment{From: e.plane.Project(shore[i-1]), To: e.plane.Project(shore[i])})
			}
		}
		return geo.IndexSegments(segments, nearShoreM)
	})
	return e
}

func (e *mapEdge) isNear(p geo.Point) bool {
	if e.declared != nil && e.declared.DepthM(p) <= nearEdgeM {
		return true
	}
	at := e.plane.Project(p)
	return e.outline().Within(at, nearEdgeM) && !e.shores().Within(at, nearShoreM)
}

// mayCut reports whether a link with no way on may end in a bay of the boundary, which the outline spans: it is a main
// road that faces a quarter of the compass with nothing mapped in it. So does a seafront, on a map with no coastline.
func (e *mapEdge) mayCut(net *roads.Network, l roads.LinkID) bool {
	at := e.plane.Project(net.Junctions[net.To(l)].At)
	return roads.IsMain(net.Way(l)) && !e.shores().Within(at, nearShoreM) && e.facesNothing(at)
}

func (e *mapEdge) facesNothing(from geo.XY) bool {
	empty := uint64(math.MaxUint64)
	// Nodes in a row lie together. Taken in strides they soon surround an inland point, which settles it.
	const stride = 1021
	for first, nodes := 0, e.nodes(); first < stride; first++ {
		for i := first; i < len(nodes); i += stride {
			empty &^= sectorOf(nodes[i].X-from.X, nodes[i].Y-from.Y)
		}
		quarters := empty
		for range sectorsPerQuarter - 1 {
			quarters &= bits.RotateLeft64(quarters, 1)
		}
		if quarters == 0 {
			return false
		}
	}
	return true
}

const sectorsPerQuarter = 16

// sectorOf returns a bit for the direction of an offset, or none if it is short.
func sectorOf(x, y float64) uint64 {
	steps := math.Abs(x) + math.Abs(y)
	if steps <= nearEdgeM {
		return 0
	}
	// This stands in for an angle: it rises by 1 with every quarter turn.
	quarters := 1 - x/steps
	if y < 0 {
		quarters = 4 - quarters
	}
	return 1 << (int(quarters*sectorsPerQuarter) % 64)
}
