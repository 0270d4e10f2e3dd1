package traffic

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Glimpse shows each car where it would stall.
func (s *System) Glimpse(now tick.Tick, see func(state.Glimpse)) {
	if s.present == 0 {
		return
	}
	for slot := range int32(len(s.links)) {
		l, ahead := &s.links[slot], 0
		for i := l.first; i != none; i, ahead = s.cars[i].next, ahead+1 {
			see(s.GlimpseOn(&s.cars[i].Traveller, roads.Car, l.id, int64(s.leftCm(slot, i, ahead, now))))
		}
		for i := s.driveway(slot).first; i != none; i = s.cars[i].next {
			g := s.GlimpseOn(&s.cars[i].Traveller, roads.Car, l.id, int64(s.cars[i].leftCm))
			g.Early = s.cars[i].ready > now
			see(g)
		}
	}
}

// Slowdowns visits the links that have cars on them, with how many times as long as usual each takes.
func (s *System) Slowdowns(now tick.Tick, see func(link roads.LinkID, times float64)) {
	for _, l := range s.occupied {
		times := 1.0
		// Giving way once is no jam, however short the link.
		if extra := l.delayOn(now, s.cars[l.first].ready); extra >= tick.PerBeat {
			times += float64(extra) / float64(l.travel)
		}
		see(l.id, times)
	}
}
