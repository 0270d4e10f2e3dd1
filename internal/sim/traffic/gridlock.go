package traffic

import (
	"math/bits"

	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const (
	// probeAfter is how long an entry has waiters and no place on its way before it looks for a gridlock: 63 s.
	probeAfter = 12 * tick.PerBeat
	// A probe passes only cars that have waited for settled, by when any place freed before them has been heard of.
	settled = 2 * tick.PerBeat
	// favourFor is how long the cars of a ring that has locked go first at its merges: 15 min.
	favourFor = 171 * tick.PerBeat
)

// sendProbe starts a probe from a full link.
func (s *System) sendProbe(slot int32, now tick.Tick) {
	s.passProbe(state.Probe{Origin: s.Ground.Link(slot), Mark: roads.NoLink}, slot, now)
}

// passProbe follows the chain of blocked cars from the first on a link. Only the probe of a ring's lowest link comes
// back. It then goes round again to give the ring right of way, since the one place that it lends would otherwise be
// taken by a car from outside, and the link would fill without end.
func (s *System) passProbe(p state.Probe, slot int32, now tick.Tick) {
	for {
		l := &s.links[slot]
		if l.exitElsewhere {
			s.Send(s.Net.ExitCell(l.id), state.Message{Kind: state.ProbePasses, State: roads.State(l.id), Probe: p})
			return
		}
		if l.target == none || now-l.since < settled || s.roomAt(&s.links[l.target]) != tick.Never {
			return
		}
		blocker := s.Ground.Link(l.target)
		if blocker < p.Origin || blocker == p.Mark {
			return
		}
		if p.Confirmed {
			d := &s.details[l.target]
			d.favoured, d.favouredUntil = slot, now+favourFor
		}
		switch {
		case blocker == p.Origin && p.Confirmed:
			s.lendPlace(slot, now)
			return
		case blocker == p.Origin:
			p = state.Probe{Origin: p.Origin, Mark: roads.NoLink, Confirmed: true}
		default:
			if p.Hops++; bits.OnesCount32(uint32(p.Hops)) == 1 {
				p.Mark = blocker
			}
		}
		slot = l.target
	}
}

// lendPlace lets a waiter onto a full link. The link's next freed place repays it.
func (s *System) lendPlace(waiter int32, now tick.Tick) {
	if s.links[s.links[waiter].target].enterAt <= now {
		s.Ledger.Gridlocks++
		s.admit(waiter, now)
	}
}
