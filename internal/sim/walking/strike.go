package walking

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Strike has a hazard reach the walkers in a street. Those who live walk on.
func (s *System) Strike(blow state.Blow) {
	if s.footways == nil {
		return
	}
	if s.byStreet == nil || s.indexedAt != s.Now {
		s.byStreet, s.indexedAt = map[roads.StreetID][]timers.Timer{}, s.Now
		for _, timer := range s.timers {
			street := s.walkers[timer.ID()].link.Street()
			s.byStreet[street] = append(s.byStreet[street], timer)
		}
	}
	for _, timer := range s.byStreet[blow.Street] {
		w, leftCm := &s.walkers[timer.ID()], int64(0)
		if !w.passed {
			leftCm = state.WalkedCm(timer.At()-s.Now, w.speedMmS)
		}
		where := s.Net.BeforeEnd(w.link, min(int32(leftCm), s.Net.Streets[blow.Street].LengthCm))
		s.HarmTraveller(&w.Traveller, where, blow.Lethality)
	}
}
