package sim

import (
	"iter"

	"github.com/clearway-sim/clearway/internal/sim/populace"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/sim/traffic"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Census looks for everyone wherever people can be: in buildings, on roads, in messages and at safety.
// It trusts no count, so it shows whether anyone has vanished or doubled.
func (s *Sim) Census(see state.Census) {
	t := s.run.Town
	made := make([]bool, len(t.Lots))
	for c := range s.cells {
		if c.Populated {
			for _, lot := range t.Cells[c.ID].Lots {
				made[lot] = true
			}
		}
		populace.Census(c.Cell, see)
		c.departures.Census(see)
		c.cars.Census(see)
		c.walkers.Census(see)
		see.Arrived(&c.Ledger)
	}
	for m := range s.world.Undelivered() {
		see.InMessage(t, &m.Body)
	}
	for i := range t.Lots {
		lot := &t.Lots[i]
		for first := 0; !made[i] && first < lot.Size(); first += int(lot.People) {
			party := state.Party{First: lot.First + town.PersonID(first), People: uint16(lot.People)}
			see.AtHome(party, state.Stayed, state.NoReason)
		}
	}
}

// Ledgers visits the cells' ledgers in order.
func (s *Sim) Ledgers() iter.Seq[*state.Ledger] {
	return func(yield func(*state.Ledger) bool) {
		s.cells(func(c *cell) bool { return yield(&c.Ledger) })
	}
}

// Roads is what has happened on each link.
type Roads struct {
	Usage   []traffic.Usage
	Walkers []int32
	Jams    []traffic.Jam
}

// Roads merges the cells' records of the roads.
func (s *Sim) Roads() Roads {
	links := s.run.Net.Links()
	r := Roads{Usage: make([]traffic.Usage, links), Walkers: make([]int32, links)}
	for c := range s.cells {
		c.cars.AddUsage(r.Usage, s.end)
		c.walkers.Walked(func(link roads.LinkID, people int) { r.Walkers[link] += int32(people) })
		r.Jams = append(r.Jams, c.cars.Jams()...)
	}
	return r
}
