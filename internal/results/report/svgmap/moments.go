package svgmap

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

const (
	// These bounds keep the page small when a run lasts days.
	mostMoments, mostHazardMoments = 150, 50
	// A picture of the queues stands for this long, unless another follows.
	jamLastsMinutes = 5
)

// moment is one stop of the time slider.
type moment struct {
	minute int
	queues []findings.JammedRoad
}

func nearestMinute(seconds float64) int { return int(max(seconds, 0)+30) / 60 }

func firstMomentFrom(moments []moment, minute int) int {
	return sort.Search(len(moments), func(i int) bool { return moments[i].minute >= minute })
}

// chooseMoments returns the slider's stops, and the index of the worst. worstJam is negative if nothing queued.
func chooseMoments(f *findings.Findings, worstJam int) (moments []moment, worst int) {
	if worstJam < 0 {
		moments = withHazards(nil, nil, f.Backdrop.Hazards)
		return moments, mostHazardous(moments, f.Backdrop.Hazards)
	}
	pictures := make([]moment, len(f.Jams))
	for i, jam := range f.Jams {
		pictures[i] = moment{nearestMinute(float64(jam.TimeS)), jam.Roads}
	}
	moments = withHazards(thin(pictures, mostMoments, worstJam), pictures, f.Backdrop.Hazards)
	return moments, firstMomentFrom(moments, pictures[worstJam].minute)
}

// thin keeps at most so many items, evenly spaced and including the one at index keep.
func thin[T any](all []T, most, keep int) (kept []T) {
	stride := (len(all) + most - 1) / most
	for i := keep % stride; i < len(all); i += stride {
		kept = append(kept, all[i])
	}
	return kept
}

// withHazards adds the start of the run and the minutes at which hazards come and go, with the queues of the time.
func withHazards(moments, pictures []moment, outlines []findings.HazardOutline) []moment {
	if len(outlines) == 0 {
		return moments
	}
	var minutes []int
	for _, outline := range outlines {
		minutes = append(minutes, nearestMinute(outline.AtS))
		if !math.IsInf(outline.UntilS, 1) {
			minutes = append(minutes, nearestMinute(outline.UntilS))
		}
	}
	slices.Sort(minutes)
	minutes = slices.Compact(minutes)
	for _, minute := range append(thin(minutes, mostHazardMoments, len(minutes)-1), 0) {
		m := moment{minute: minute}
		if i := firstMomentFrom(pictures, minute+1) - 1; i >= 0 && minute-pictures[i].minute <= jamLastsMinutes {
			m.queues = pictures[i].queues
		}
		moments = append(moments, m)
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(a.minute, b.minute) })
	return slices.CompactFunc(moments, func(a, b moment) bool { return a.minute == b.minute })
}

// mostHazardous returns the last of the moments that show most outlines.
func mostHazardous(moments []moment, outlines []findings.HazardOutline) (worst int) {
	shown := make([]int, len(moments))
	for _, outline := range outlines {
		for i, until := momentsOf(outline, moments); i < until; i++ {
			shown[i]++
		}
	}
	for i, n := range shown {
		if n >= shown[worst] {
			worst = i
		}
	}
	return worst
}
