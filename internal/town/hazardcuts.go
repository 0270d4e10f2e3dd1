package town

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/hazard"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const (
	// shortestCutM keeps a speckled raster from shredding the roads.
	shortestCutM = 40
	// cutWithinS is how far the times along one street may differ.
	cutWithinS = 120
	cutStepM   = sampleStepM / 2
)

// pinHazardEdges cuts the roads where hazards begin, so that the dry part of a long road stays dry.
func (b *builder) pinHazardEdges() {
	var areas, files []hazard.Hazard
	for _, h := range b.Hazards {
		if h.Source == nil {
			areas = append(areas, h)
		} else {
			files = append(files, h)
		}
	}
	if len(areas) > 0 {
		b.pinAreaEdges(areas)
	}
	if len(files) > 0 {
		b.pinChangesOfFate(files)
	}
}

func strikesOnStreet(strikes []hazard.Strike, hazards []hazard.Hazard, p geo.Point) []hazard.Strike {
	for i := range hazards {
		strikes = hazards[i].OnStreet(strikes, p)
	}
	return strikes
}

func (b *builder) pinAreaEdges(hazards []hazard.Hazard) {
	var strikes []hazard.Strike
	b.draft.Crossings(sampleStepM, func(p geo.Point) (side int) {
		strikes = strikesOnStreet(strikes[:0], hazards, p)
		for _, strike := range strikes {
			side = side*31 + int(strike.Hazard)*8 + int(strike.Effect) + 1
		}
		return side
	}, func(spot roads.Spot) {
		if !b.Map.Ways[spot.Way].Bridge {
			b.draft.Pin(spot)
		}
	})
}

// fate holds when a place is first drowned, destroyed and reached. Each may be tick.Never.
type fate [3]tick.Tick

func fateOf(strikes []hazard.Strike) fate {
	f := fate{tick.Never, tick.Never, tick.Never}
	for _, strike := range strikes {
		if i := slices.Index([]hazard.Effect{hazard.Drowns, hazard.Destroys, hazard.Reaches}, strike.Effect); i >= 0 {
			f[i] = min(f[i], strike.At)
		}
	}
	return f
}

// probe is a place along a stretch of a way, between two junctions.
type probe struct {
	roads.Spot
	alongM float64
	fate   fate
}

func (b *builder) pinChangesOfFate(hazards []hazard.Hazard) {
	uses := make([]int32, len(b.Map.Nodes))
	for _, way := range b.Map.Ways {
		for _, node := range way.Nodes {
			uses[node]++
		}
	}
	var strikes []hazard.Strike
	var probes []probe
	look := func(spot roads.Spot, alongM float64) {
		strikes = strikesOnStreet(strikes[:0], hazards, b.draft.At(spot))
		probes = append(probes, probe{spot, alongM, fateOf(strikes)})
	}
	for w, way := range b.Map.Ways {
		alongM := 0.0
		for s := 0; s+1 < len(way.Nodes) && !way.Bridge; s++ {
			from, to := b.Map.Nodes[way.Nodes[s]].At, b.Map.Nodes[way.Nodes[s+1]].At
			lengthM := b.draft.Plane.Project(from).DistanceM(b.draft.Plane.Project(to))
			steps := int(lengthM/cutStepM) + 1
			for step := range steps {
				share := (float64(step) + 0.5) / float64(steps)
				look(roads.Spot{Way: int32(w), Segment: int32(s), Share: share}, alongM+float64(share*lengthM))
			}
			if alongM += lengthM; s+2 == len(way.Nodes) || uses[way.Nodes[s+1]] > 1 {
				b.pinStretch(probes, alongM)
				probes, alongM = probes[:0], 0
			}
		}
	}
}

// pinStretch ends each piece once its fates differ. A street takes the worst fate along it, so a cut that would come
// too soon is put off, or made early near the end, but never dropped: that would flood a long dry road for one puddle.
func (b *builder) pinStretch(probes []probe, lengthM float64) {
	within := tick.FromSeconds(cutWithinS)
	startM, first := 0.0, 0
	earliest, latest := probes[0].fate, probes[0].fate
	for i := 1; i < len(probes); i++ {
		mixed, worsens := false, false
		for effect, at := range probes[i].fate {
			earliest[effect], latest[effect] = min(earliest[effect], at), max(latest[effect], at)
			mixed = mixed || latest[effect]-earliest[effect] > within
			worsens = worsens || probes[i-1].fate[effect]-at > within
		}
		if !mixed {
			continue
		}
		// The cut goes on the milder side of a change.
		cut := i
		if worsens {
			cut--
		}
		for cut > first && lengthM-probes[cut].alongM < shortestCutM {
			cut--
		}
		if min(probes[cut].alongM-startM, lengthM-probes[cut].alongM) >= shortestCutM {
			b.draft.Pin(probes[cut].Spot)
			startM, first, i = probes[cut].alongM, cut, cut
			earliest, latest = probes[cut+1].fate, probes[cut+1].fate
		}
	}
}
