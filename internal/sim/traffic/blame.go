package traffic

import (
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// staysFull is how long a link counts as full after a waiter found no place. Places come back in bursts.
const staysFull = 3 * tick.PerBeat

// blameFor returns the link that holds up an entry's waiters: the entry's own, unless a queue has filled it.
func (s *System) blameFor(slot int32, now tick.Tick) roads.LinkID {
	if l := &s.links[slot]; now-l.fullAt <= staysFull && l.fullBlame != roads.NoLink {
		return l.fullBlame
	}
	return s.links[slot].id
}

// chargeDelay records what the first car of a link has lost on it. A car that no entry held up was only following
// the one before, and has the same cause, unless a signal sets their pace.
func (s *System) chargeDelay(l *link, d *detail, delay tick.Tick, heldBy roads.LinkID, now tick.Tick) {
	switch {
	case heldBy != roads.NoLink:
	case l.blame == roads.NoLink || d.signal:
		heldBy = l.id
	default:
		heldBy = l.blame
	}
	s.settle(&l.blame, &d.owed, heldBy)
	d.delay += int64(delay)
	d.owed += int64(delay)
	if l.cars > d.longestQueue {
		s.countQueued(&l.approach, now)
		d.longestQueue = max(d.longestQueue, l.queued)
	}
}

// settle charges what an approach is owed, if another link is to blame from now on.
func (s *System) settle(blame *roads.LinkID, owed *int64, next roads.LinkID) {
	if next == *blame {
		return
	}
	if *owed > 0 {
		s.caused[*blame] += *owed
	}
	*blame, *owed = next, 0
}
