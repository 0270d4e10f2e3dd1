package geo

import (
	"math"
	"math/bits"
)

// Segment is a straight line on a Plane.
type Segment struct{ From, To XY }

// SegmentIndex finds the segment nearest to a point. Its squares are hashed, so a far-off segment costs nothing.
type SegmentIndex struct {
	segments []Segment
	squareM  float64
	shift    int
	// The segments of bucket b are members[starts[b]:starts[b+1]].
	starts, members []int32
}

// Hit is the point of a segment that is nearest to another point.
type Hit struct {
	Segment          int
	Share, DistanceM float64
}

// IndexSegments builds an index whose searches are quickest up to about squareM.
func IndexSegments(segments []Segment, squareM float64) *SegmentIndex {
	size := bits.Len(uint(len(segments))) + 1
	ix := &SegmentIndex{segments: segments, squareM: squareM, shift: 64 - size, starts: make([]int32, 1<<size+1)}
	type entry struct{ bucket, segment int32 }
	entries := make([]entry, 0, 2*len(segments))
	for i, segment := range segments {
		ix.eachSquare(segment, func(x, y int) {
			bucket := ix.bucket(x, y)
			entries = append(entries, entry{bucket, int32(i)})
			ix.starts[bucket]++
		})
	}
	for b := 1; b < len(ix.starts); b++ {
		ix.starts[b] += ix.starts[b-1]
	}
	ix.members = make([]int32, len(entries))
	for _, e := range entries {
		ix.starts[e.bucket]--
		ix.members[ix.starts[e.bucket]] = e.segment
	}
	return ix
}

// eachSquare visits the squares that a segment passes through, column by column.
func (ix *SegmentIndex) eachSquare(s Segment, visit func(x, y int)) {
	if s.From.X > s.To.X {
		s.From, s.To = s.To, s.From
	}
	first, last := ix.square(s.From.X), ix.square(s.To.X)
	enterY := s.From.Y
	for x := first; x <= last; x++ {
		leaveY := s.To.Y
		if x < last {
			share := (float64(float64(x+1)*ix.squareM) - s.From.X) / (s.To.X - s.From.X)
			leaveY = s.From.Y + float64((s.To.Y-s.From.Y)*share)
		}
		for y := ix.square(min(enterY, leaveY)); y <= ix.square(max(enterY, leaveY)); y++ {
			visit(x, y)
		}
		enterY = leaveY
	}
}

func (ix *SegmentIndex) square(metres float64) int { return int(math.Floor(metres / ix.squareM)) }

func (ix *SegmentIndex) bucket(x, y int) int32 {
	return int32((uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f) >> ix.shift)
}

// Nearest returns the nearest accepted segment within a distance. Of two as near, it takes the lower index.
func (ix *SegmentIndex) Nearest(at XY, withinM float64, accept func(segment int) bool) (Hit, bool) {
	best := Hit{Segment: math.MaxInt, DistanceM: withinM}
	homeX, homeY := ix.square(at.X), ix.square(at.Y)
	east := at.X - float64(float64(homeX)*ix.squareM)
	north := at.Y - float64(float64(homeY)*ix.squareM)
	marginM := min(east, north, ix.squareM-east, ix.squareM-north)
	for ring := 0; ring == 0 || marginM+float64(float64(ring-1)*ix.squareM) <= best.DistanceM; ring++ {
		for y := homeY - ring; y <= homeY+ring; y++ {
			step := 2 * ring
			if y == homeY-ring || y == homeY+ring {
				step = 1
			}
			offY := ix.gapM(north, y-homeY)
			for x := homeX - ring; x <= homeX+ring; x += step {
				// Each square that is passed over saves three misses of the cache.
				offX, reachM := ix.gapM(east, x-homeX), best.DistanceM+roundingM
				if float64(offX*offX)+float64(offY*offY) <= reachM*reachM {
					ix.search(ix.bucket(x, y), at, accept, &best)
				}
			}
		}
	}
	return best, best.Segment != math.MaxInt
}

// roundingM is far more than rounding can move a segment by.
const roundingM = 0.001

// gapM returns how far a point that is some way into its square lies from the square some steps on.
func (ix *SegmentIndex) gapM(intoM float64, steps int) float64 {
	startM := float64(float64(steps)*ix.squareM) - intoM
	switch {
	case steps > 0:
		return startM
	case steps < 0:
		return startM + ix.squareM
	}
	return 0
}

func (ix *SegmentIndex) search(bucket int32, at XY, accept func(int) bool, best *Hit) {
	for _, member := range ix.members[ix.starts[bucket]:ix.starts[bucket+1]] {
		i, segment := int(member), &ix.segments[member]
		share, distanceM := at.Nearest(segment.From, segment.To)
		if (distanceM < best.DistanceM || distanceM == best.DistanceM && i < best.Segment) && accept(i) {
			*best = Hit{i, share, distanceM}
		}
	}
}

// Cosine returns that of the angle between two segments, or 0 if either has no length.
func (s Segment) Cosine(other Segment) float64 {
	lengths := s.From.DistanceM(s.To) * other.From.DistanceM(other.To)
	if lengths == 0 {
		return 0
	}
	east := float64((s.To.X - s.From.X) * (other.To.X - other.From.X))
	return (east + float64((s.To.Y-s.From.Y)*(other.To.Y-other.From.Y))) / lengths
}

// Within reports whether any segment passes within a distance of a point.
func (ix *SegmentIndex) Within(at XY, distanceM float64) bool {
	for y := ix.square(at.Y - distanceM); y <= ix.square(at.Y+distanceM); y++ {
		for x := ix.square(at.X - distanceM); x <= ix.square(at.X+distanceM); x++ {
			bucket := ix.bucket(x, y)
			for _, member := range ix.members[ix.starts[bucket]:ix.starts[bucket+1]] {
				if _, offM := at.Nearest(ix.segments[member].From, ix.segments[member].To); offM <= distanceM {
					return true
				}
			}
		}
	}
	return false
}
