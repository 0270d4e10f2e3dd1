package dispatch

import (
	"github.com/clearway-sim/clearway/engine/request"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Request is a request as it stands.
type Request struct {
	state.RequestID
	request.Backoff
	People, Promised int32
	Places           []roads.Doorstep
	// Idle holds where its service's vehicles stand that are empty and have no job.
	Idle []roads.Doorstep
}

// Requests lists those that anyone needs.
func (d *Dispatcher) Requests() (list []Request) {
	for service := range d.desks {
		var idle []roads.Doorstep
		for _, u := range d.desks[service].units {
			if u.job == nil && u.readiness == state.Empty {
				idle = append(idle, u.where)
			}
		}
		for _, c := range d.desks[service].calls {
			if c.need > 0 {
				list = append(list, Request{c.RequestID, c.Backoff, c.need, c.promised, c.places, idle})
			}
		}
	}
	return list
}

// Encode writes the requests and what is known of the vehicles, for the state hash.
func (d *Dispatcher) Encode(e *state.Encoder) {
	backoff := func(b request.Backoff) { e.Put(int32(b.FailCount), int32(b.Cooldown), int32(b.Flags)) }
	for service := range d.desks {
		desk := &d.desks[service]
		e.Put(int32(len(desk.calls)), desk.made)
		for _, c := range desk.calls {
			c.Encode(e)
			backoff(c.Backoff)
			e.Put(c.need, c.promised, c.rank, c.group, int32(len(c.claims)), state.Flag(c.grace))
		}
	}
	for i := range d.units {
		u := &d.units[i]
		backoff(u.reversed)
		e.PutDoorstep(u.where)
		if e.Put(int32(u.readiness), int32(u.cell), u.seats, state.Flag(u.job != nil)); u.job != nil {
			u.job.Encode(e)
			e.PutPath(&u.path)
		}
	}
}
