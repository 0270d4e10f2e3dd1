package roads

import (
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// oneSignalM is the distance within which signals and junctions are parts of one crossing.
const oneSignalM = 40

// greenShares returns each link's share of the cycle of the signal at its end, or 1 where it meets none.
func (n *Network) greenShares(traffic *scenario.Traffic, timed []JunctionID) []float64 {
	_, approaches := n.signalCrossings(timed)
	shares := slices.Repeat([]float64{1}, n.Links())
	for _, links := range approaches {
		n.shareGreen(links, traffic, shares)
	}
	return shares
}

// signalCrossings groups the map's signals and the timed junctions into crossings, and lists the links into each.
func (n *Network) signalCrossings(timed []JunctionID) (Groups, map[int32][]LinkID) {
	crossings := NewGroups(len(n.Junctions))
	signalled := n.signalledJunctions(timed)
	for _, j := range signalled {
		for _, l := range n.Leaving(j) {
			if end, near := n.nextCrossing(l); near {
				if _, found := slices.BinarySearch(signalled, end); found {
					crossings.Join(int32(j), int32(end))
				}
			}
		}
	}
	approaches := map[int32][]LinkID{}
	for _, j := range signalled {
		crossing := crossings.Leader(int32(j))
		for _, l := range n.Leaving(j) {
			// A car that is already within the crossing has had its wait.
			start, near := n.nextCrossing(l)
			if n.Way(l).Car != streetmap.Barred && (!near || crossings.Leader(int32(start)) != crossing) {
				approaches[crossing] = append(approaches[crossing], l.Reverse())
			}
		}
	}
	return crossings, approaches
}

// signalledJunctions moves each signal that is mapped at its stop line to the junction that it controls.
func (n *Network) signalledJunctions(timed []JunctionID) []JunctionID {
	signalled := slices.Clone(timed)
	for j := range JunctionID(len(n.Junctions)) {
		if !n.Junctions[j].Signal {
			continue
		}
		controlled := j
		if n.Arms(j, Car) < 3 {
			nearestM := math.Inf(1)
			for _, l := range n.Leaving(j) {
				end, near := n.nextCrossing(l)
				distanceM := geo.DistanceM(n.Junctions[j].At, n.Junctions[end].At)
				if near && n.Flow(l).Lanes > 0 && distanceM < nearestM {
					controlled, nearestM = end, distanceM
				}
			}
		}
		signalled = append(signalled, controlled)
	}
	slices.Sort(signalled)
	return slices.Compact(signalled)
}

// nextCrossing follows a road from l to where it meets another, and reports whether that is within oneSignalM.
func (n *Network) nextCrossing(l LinkID) (JunctionID, bool) {
	for lengthM := 0.0; ; {
		lengthM += n.Streets[l.Street()].LengthM()
		end := n.To(l)
		arms := n.Arms(end, Car)
		if n.Way(l).Car == streetmap.Barred || lengthM > oneSignalM || arms < 2 {
			return end, false
		}
		if arms > 2 {
			return end, true
		}
		back := l.Reverse()
		l = n.Leaving(end)[slices.IndexFunc(n.Leaving(end), func(next LinkID) bool {
			return next != back && n.Way(next).Car != streetmap.Barred
		})]
	}
}

// shareGreen gives a crossing two phases, along its strongest approach and across it, in proportion to capacity.
func (n *Network) shareGreen(approaches []LinkID, traffic *scenario.Traffic, shares []float64) {
	const leastShare, sameAxis = 0.25, 0.7
	capacity := func(l LinkID) float64 { return float64(n.carriageway(l).ruleCapacityVehH(traffic)) }
	strongest := approaches[0]
	for _, l := range approaches {
		if capacity(l) > capacity(strongest) {
			strongest = l
		}
	}
	along := func(l LinkID) bool { return math.Abs(n.heading(l).Cosine(n.heading(strongest))) > sameAxis }
	share, acrossVehH := 0.5, 0.0
	for _, l := range approaches {
		if !along(l) {
			acrossVehH = max(acrossVehH, capacity(l))
		}
	}
	if acrossVehH > 0 {
		share = min(1-leastShare, capacity(strongest)/(capacity(strongest)+acrossVehH))
	}
	for _, l := range approaches {
		shares[l] = share
		if !along(l) {
			shares[l] = 1 - share
		}
	}
}

// heading returns the last segment of l.
func (n *Network) heading(l LinkID) geo.Segment {
	line := n.Streets[l.Street()].Line
	from, to := line[len(line)-2], line[len(line)-1]
	if !l.IsForward() {
		from, to = line[1], line[0]
	}
	return geo.Segment{From: n.Plane.Project(from), To: n.Plane.Project(to)}
}
