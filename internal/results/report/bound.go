package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/report/svgmap"
	"github.com/clearway-sim/clearway/internal/words"
)

const (
	mostCutRoads = 6
	// A saving of under this share of the run's time is within what another seed would change.
	slightShare = 0.05
	// Departures are said to set the bound if they make up this share of it.
	departuresShare = 0.9
)

// bound sets the run against the soonest that any routing could have finished.
type bound struct {
	findings.LowerBound
	// CarsOnly says that the last out were not in their own cars, so that only the cars are compared.
	CarsOnly bool
	// LastOffS is the last departure of those compared.
	LastOffS float64
	// BestS and RunS are rounded as they are shown, apart, so that SavingS is their difference and never too small.
	BestS, RunS, SavingS float64
	IsSlight             bool
	// SetBy is "departures", "driving" or "cut".
	SetBy string

	Roads        folded[cutRoad]
	CapacityVehH int
	IsMapped     bool
}

// cutRoad is the cut's crossings of one name.
type cutRoad struct {
	Name                              string
	Crossings, CapacityVehH, Vehicles int
}

// folded is a list whose tail is hidden until asked for.
type folded[T any] struct{ Main, Rest []T }

func foldAfter[T any](list []T, most int) folded[T] {
	n := min(len(list), most)
	return folded[T]{list[:n], list[n:]}
}

// newBound returns nil if no evacuee drove out, since the bound is about cars.
func newBound(s *findings.Summary) *bound {
	b := &bound{LowerBound: s.LowerBound, CarsOnly: s.LastSafeS > s.LowerBound.LastCarS, SetBy: "driving"}
	if b.LastCarS == 0 {
		return nil
	}
	best := b.ClearanceS
	if b.LastOffS = b.DeparturesS; b.CarsOnly {
		best, b.LastOffS = max(b.DrivingS, b.CutS), b.LastCarOffS
	}
	switch {
	case b.CutS == best && b.CutS > b.DrivingS:
		b.SetBy = "cut"
	case b.LastOffS >= departuresShare*best:
		b.SetBy = "departures"
	}
	b.BestS, b.RunS = asShown(best, math.Floor), asShown(b.LastCarS, math.Ceil)
	b.SavingS, b.IsSlight = b.RunS-b.BestS, b.LastCarS-best <= slightShare*b.LastCarS
	b.Roads, b.IsMapped = foldAfter(mergeByName(b.Cut), mostCutRoads), svgmap.MarksCut(&b.LowerBound)
	for _, road := range b.Cut {
		b.CapacityVehH += road.CapacityVehH
	}
	return b
}

// asShown rounds to the unit that words.Duration shows.
func asShown(seconds float64, round func(float64) float64) float64 {
	if seconds < 600 {
		return round(seconds)
	}
	return 60 * round(seconds/60)
}

// atLeast spells a lower bound, which must not be rounded up.
func atLeast(seconds float64) string { return words.Duration(asShown(seconds, math.Floor)) }

// PassS is how long the cut takes to pass its cars if it is never idle. The first on each road waits for nobody.
func (b *bound) PassS() float64 {
	return 3600 * float64(b.CutCars-len(b.Cut)) / float64(max(b.CapacityVehH, 1))
}

func mergeByName(cut []findings.CutRoad) []cutRoad {
	var list []cutRoad
	index := map[string]int{}
	for _, road := range cut {
		if _, known := index[road.Name]; !known {
			index[road.Name], list = len(list), append(list, cutRoad{Name: cmp.Or(road.Name, "Unnamed roads")})
		}
		merged := &list[index[road.Name]]
		merged.Crossings++
		merged.CapacityVehH += road.CapacityVehH
		merged.Vehicles += road.Vehicles
	}
	slices.SortStableFunc(list, func(a, b cutRoad) int { return cmp.Compare(b.CapacityVehH, a.CapacityVehH) })
	return list
}
