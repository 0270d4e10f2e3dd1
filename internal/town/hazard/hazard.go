// Package hazard says when each place becomes dangerous, and what that does to buildings and streets.
package hazard

import (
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
	Survey
	Index int16
}

// Arrival returns when the hazard first makes a place dangerous.
func (h *Hazard) Arrival(p geo.Point) Span { return h.When(h.Locate(p), h.dangerM()) }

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
	patch := h.Locate(p)
	span := h.When(patch, max(h.dangerM(), heightM))
	if span == never {
		return strikes
	}
	strikes = h.add(h.arrive(strikes, span), Drowns, h.When(patch, max(h.FatalDepthM, heightM)))
	return h.add(strikes, Destroys, h.When(patch, max(DestroysM, heightM)))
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
	patch := h.Locate(p)
	span := h.When(patch, h.dangerM())
	if span == never {
		return strikes
	}
	switch strikes = h.warn(strikes, span); {
	case h.Kind == scenario.Flood:
		return h.add(h.add(strikes, Reaches, span), Drowns, h.When(patch, h.FatalDepthM))
	case h.Kind == scenario.Fire:
		return h.add(strikes, Destroys, span)
	case h.Debris:
		return h.add(strikes, Blocks, span)
	}
	return strikes
}

// add leaves out a strike that one already listed makes pointless, so nested hazards cost no more than one. A hazard
// that spreads along a street strikes it once, from its first arrival to its last leaving.
func (h *Hazard) add(strikes []Strike, effect Effect, span Span) []Strike {
	covers := func(s Strike) bool {
		// A second collapse blocks a street that has been cleared since the first.
		return s.Effect == effect && s.At <= span.At && s.Until >= span.Until && (effect != Blocks || s.At == span.At)
	}
	if span == never || slices.ContainsFunc(strikes, covers) {
		return strikes
	}
	for i, s := range strikes {
		if s.Hazard == h.Index && s.Effect == effect {
			strikes[i].Span = Span{min(s.At, span.At), max(s.Until, span.Until)}
			return strikes
		}
	}
	return append(strikes, Strike{span, h.Index, effect})
}
