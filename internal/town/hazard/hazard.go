// Package hazard says when each place becomes dangerous, and what that does to buildings and streets.
package hazard

import (
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/tick"
)

// The depths of water that stall a car and that destroy a building.
const (
	StallsM   = 0.3
	DestroysM = 2
)

// Field is a hazard's course over the ground, whether it comes from an area, a raster or a series of perimeters.
type Field interface {
	// When returns the span in which a place is under at least a depth of water. For a hazard with no depth, it is the
	// span in which the place is struck. It starts at tick.Never if there is none.
	When(p geo.Point, depthM float64) Span
	// Extent holds every place that is ever struck.
	Extent() geo.Region
}

// Span is whole beats. Until may be tick.Never.
type Span struct{ At, Until tick.Tick }

var never = Span{tick.Never, tick.Never}

// Area is a Field that strikes all of a region at once.
type Area struct {
	region geo.Region
	span   Span
	depthM float64
}

// NewArea returns the field of a hazard that a scenario gives by its area.
func NewArea(h *scenario.Hazard, region geo.Region) *Area {
	a := &Area{region, Span{tick.FromSeconds(h.AtS).BeatStart(), tick.Never}, h.DepthM}
	if !math.IsInf(h.UntilS, 1) {
		a.span.Until = max(tick.FromSeconds(h.UntilS).UpToBeat(), a.span.At+tick.PerBeat)
	}
	return a
}

// When implements Field.
func (a *Area) When(p geo.Point, depthM float64) Span {
	if depthM > a.depthM || !a.region.Contains(p) {
		return never
	}
	return a.span
}

// Extent implements Field.
func (a *Area) Extent() geo.Region { return a.region }

// Effect is one thing that a hazard does to a place. Those of one beat happen in this order.
type Effect uint8

// The effects.
const (
	// Warns puts a building in danger, or tells those who pass along a street.
	Warns Effect = iota
	// Drowns kills everyone outdoors.
	Drowns
	// Destroys brings down a building, or burns all that is in a street.
	Destroys
	// Reaches makes evacuees of everyone in a building, or stalls the cars in a street.
	Reaches
	// Blocks covers a street with debris.
	Blocks
	// Lifts is the end of a building's warning.
	Lifts
)

// Strike is an effect at a time.
type Strike struct {
	Span
	// Hazard indexes the scenario's hazards.
	Hazard int16
	Effect Effect
}

// Hazard is a scenario's hazard with its files read.
type Hazard struct {
	*scenario.Hazard
	Field
	Index int16
}

// Arrival returns when the hazard first makes a place dangerous.
func (h *Hazard) Arrival(p geo.Point) Span { return h.When(p, h.dangerM()) }

func (h *Hazard) dangerM() float64 {
	if h.Kind == scenario.Flood {
		return min(StallsM, h.FatalDepthM)
	}
	return 0
}

// OnBuilding adds what the hazard does to a building whose people are some height above the ground.
func (h *Hazard) OnBuilding(strikes []Strike, p geo.Point, heightM float64) []Strike {
	if h.Kind != scenario.Flood {
		span := h.Arrival(p)
		return h.add(h.arrive(strikes, span), Destroys, span)
	}
	span := h.When(p, max(h.dangerM(), heightM))
	if span == never {
		return strikes
	}
	strikes = h.add(h.arrive(strikes, span), Drowns, h.When(p, max(h.FatalDepthM, heightM)))
	return h.add(strikes, Destroys, h.When(p, max(DestroysM, heightM)))
}

func (h *Hazard) arrive(strikes []Strike, span Span) []Strike {
	return h.add(h.warn(strikes, span), Reaches, span)
}

func (h *Hazard) warn(strikes []Strike, span Span) []Strike {
	if span == never {
		return strikes
	}
	return h.add(strikes, Warns, Span{max(0, span.At-tick.FromSeconds(h.WarningS)), span.Until})
}

// OnStreet adds what the hazard does to a street that passes through a point.
func (h *Hazard) OnStreet(strikes []Strike, p geo.Point) []Strike {
	span := h.Arrival(p)
	if span == never {
		return strikes
	}
	switch strikes = h.warn(strikes, span); {
	case h.Kind == scenario.Flood:
		return h.add(h.add(strikes, Reaches, span), Drowns, h.When(p, h.FatalDepthM))
	case h.Kind == scenario.Fire:
		return h.add(strikes, Destroys, span)
	case h.Debris:
		return h.add(strikes, Blocks, span)
	}
	return strikes
}

// add leaves out a strike that one already listed makes pointless, so nested hazards cost no more than one.
func (h *Hazard) add(strikes []Strike, effect Effect, span Span) []Strike {
	covers := func(s Strike) bool {
		// A second collapse blocks a street that has been cleared since the first.
		return s.Effect == effect && s.At <= span.At && s.Until >= span.Until && (effect != Blocks || s.At == span.At)
	}
	if span == never || slices.ContainsFunc(strikes, covers) {
		return strikes
	}
	return append(strikes, Strike{span, h.Index, effect})
}
