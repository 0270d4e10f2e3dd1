package report

import (
	"strconv"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/report/svgmap"
)

const (
	mostBottlenecks = 8
	// A bottleneck is worth showing if it costs a vehicle-minute, and a hundredth of what the worst one costs.
	leastDelayVehH    = 1.0 / 60
	leastShareOfWorst = 0.01
	// Only those that rival the worst get a pin, since pins hide the queues.
	mostPins         = 5
	leastShareForPin = 0.25
)

type bottleneck struct {
	findings.Bottleneck
	Number int
	Street string
	// Bar is its delay as a share of the worst one's.
	Bar    string
	Pinned bool
}

func worstBottlenecks(s *findings.Summary) []bottleneck {
	var list []bottleneck
	for i, b := range s.Bottlenecks[:min(len(s.Bottlenecks), mostBottlenecks)] {
		worst := s.Bottlenecks[0].DelayCausedVehH
		if b.DelayCausedVehH < max(leastDelayVehH, leastShareOfWorst*worst) {
			break
		}
		pinned := i < mostPins && b.DelayCausedVehH >= leastShareForPin*worst
		list = append(list, bottleneck{b, i + 1, RoadName(b), share(b.DelayCausedVehH / worst), pinned})
	}
	return list
}

// RoadName names a bottleneck, by its neighbour if it has no name of its own.
func RoadName(b findings.Bottleneck) string {
	switch {
	case b.Name != "":
		return b.Name
	case b.Near != "":
		return "Unnamed road by " + b.Near
	}
	return "Unnamed road"
}

func pins(list []bottleneck) []svgmap.Pin {
	var pins []svgmap.Pin
	for _, b := range list {
		if !b.Pinned {
			break
		}
		at, _ := geo.FromDegrees(b.At[0], b.At[1]) // They were made from a Point.
		pins = append(pins, svgmap.Pin{At: at, Title: strconv.Itoa(b.Number) + ". " + b.Street})
	}
	return pins
}
