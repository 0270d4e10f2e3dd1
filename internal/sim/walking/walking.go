// Package walking moves people on foot. They overtake freely, and queue only at the end of a link, which passes
// so many people a second for each metre of its width.
package walking

import (
	"math"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const (
	// PeoplePerMetreSecond is the flow that a footway's width allows.
	PeoplePerMetreSecond = 1.3
	slowestMps           = 0.2
)

// System is one cell's walkers.
type System struct {
	*state.Cell
	// Every walker has one timer, with their index as its id.
	timers  timers.Heap
	walkers []walker
	spare   []uint32
	// footways is indexed by slot, and made when the first walker comes.
	footways []footway
}

type walker struct {
	state.Traveller
	link     roads.LinkID
	speedMmS int32
	// passed is set once they have had their turn at the end of the link.
	passed bool
}

type footway struct {
	freeAt tick.Tick
	people int32
}

// Next returns when a walker next reaches the end of a link.
func (s *System) Next() tick.Tick { return s.timers.Next() }

// Receive takes a walker onto a link that ends in this cell.
func (s *System) Receive(m *state.Message) {
	w, at := walker{Traveller: m.Traveller, link: roads.LinkID(m.State), speedMmS: m.Number}, m.At
	if m.Kind == state.WalkerSetsOff {
		w.speedMmS = s.paceMmS(&w.Riders)
		at += w.timeFor(m.Number)
	}
	if s.footways == nil {
		s.footways = make([]footway, 2*len(s.Ground.Streets))
	}
	index := uint32(len(s.walkers))
	if last := len(s.spare) - 1; last >= 0 {
		index, s.spare = s.spare[last], s.spare[:last]
		s.walkers[index] = w
	} else {
		s.walkers = append(s.walkers, w)
	}
	s.timers.Push(timers.New(max(at, s.Now), index))
}

// paceMmS returns the speed of the slowest.
func (s *System) paceMmS(riders *state.Riders) int32 {
	speeds, paceMps := s.Town.Scenario.Response.WalkSpeed, float64(roads.FastestWalkMps)
	for party := range riders.All() {
		lot := s.Town.LotOf(party.First)
		for id := party.First; id < party.First+town.PersonID(party.People); id++ {
			meanMps := speeds.MeanMps
			if s.CitizenOf(id, (id-lot.First)%town.PersonID(lot.People) == 0).Age == city.Elderly {
				meanMps = speeds.ElderlyMps
			}
			paceMps = min(paceMps, meanMps+float64(speeds.SDMps*s.Seed.Normal(uint32(id), draw.WalkSpeed)))
		}
	}
	return int32(math.Round(1000 * max(paceMps, slowestMps)))
}

func (w *walker) timeFor(cm int32) tick.Tick {
	return tick.FromSeconds(float64(cm) * 10 / float64(w.speedMmS))
}

// Run moves the walkers through the beat.
func (s *System) Run() {
	for s.timers.Next() < s.End {
		timer := s.timers.Pop()
		if next, stays := s.step(&s.walkers[timer.ID()], timer.At()); stays {
			s.timers.Push(timers.New(next, timer.ID()))
		} else {
			s.walkers[timer.ID()] = walker{}
			s.spare = append(s.spare, timer.ID())
		}
	}
}

// step deals with a walker at the end of a link, and returns when they next need attention if they stay here.
func (s *System) step(w *walker, now tick.Tick) (next tick.Tick, stays bool) {
	if !w.passed {
		w.passed = true
		if turn := s.takeTurn(w, now); turn > now {
			return turn, true
		}
	}
	if s.Town.StreetZones[w.link.Street()] == w.Zone {
		w.LeftZone = now
	}
	step := s.Atlas.Walkers.Table(w.Route.Goal.OnFoot()).Steps[w.link]
	if step == routing.NoWay {
		s.Send(s.ID, state.Message{Kind: state.WalkerStops, Traveller: w.Traveller, State: roads.State(w.link), At: now})
		return 0, false
	}
	if !step.Turns() {
		// Those turned away ask again next beat, when the routes know that the shelter is full.
		return s.Now + tick.PerBeat, !s.Arrive(&w.Traveller, step.Destination(), state.OnFoot, now)
	}
	w.link, w.passed = roads.LinkID(step.State()), false
	next = now + max(1, w.timeFor(s.Net.Streets[w.link.Street()].LengthCm))
	if cell := s.Net.ExitCell(w.link); cell != s.ID {
		s.Send(cell, state.Message{
			Kind: state.WalkerCrosses, Traveller: w.Traveller, State: step.State(), At: next, Number: w.speedMmS,
		})
		return 0, false
	}
	return next, true
}

// takeTurn returns when the last of a walker's people passes the end of their link.
func (s *System) takeTurn(w *walker, now tick.Tick) tick.Tick {
	way, people := &s.footways[s.Net.Slot(s.Ground, w.link)], w.Count()
	eachS := 1 / (PeoplePerMetreSecond * s.Net.Way(w.link).FootWidthM)
	// The first of a group reach the end ahead of the last, so a group alone on a footway loses no time.
	each, all := tick.FromSeconds(eachS), tick.FromSeconds(eachS*float64(people))
	turn := max(now, min(way.freeAt, tick.Longest)+all-each)
	way.freeAt, way.people = turn+each, way.people+int32(people)
	return turn
}

// Walked visits each link with the number of people who have reached its end.
func (s *System) Walked(visit func(link roads.LinkID, people int)) {
	for slot, way := range s.footways {
		visit(s.Ground.Link(int32(slot)), int(way.people))
	}
}

// Census reports the walkers.
func (s *System) Census(see state.Census) {
	for _, timer := range s.timers {
		w := &s.walkers[timer.ID()]
		see.Outdoors(s.Town, &w.Traveller, state.OnFoot, s.Net.EndOf(w.link), state.OnTheWay)
	}
}

// Encode writes the walkers and footways, for the state hash.
func (s *System) Encode(e *state.Encoder) {
	e.Put(int32(len(s.timers)), int32(len(s.footways)))
	for _, timer := range s.timers {
		w := &s.walkers[timer.ID()]
		e.PutWide(int64(timer))
		e.Put(int32(w.link), w.speedMmS, state.Flag(w.passed))
		w.Encode(e)
	}
	for _, way := range s.footways {
		e.Put(int32(way.freeAt), way.people)
	}
}
