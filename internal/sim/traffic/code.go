package traffic

import (
	"github.com/clearway-sim/clearway/internal/town/roads"
	"github.com/clearway-sim/clearway/internal/wire"
)

// Code saves or loads the roads, their cars and their records. Where each car lies in memory is left out.
func (s *System) Code(c *wire.Coder) {
	if !c.Flag(s.links != nil) {
		return
	}
	if c.IsReading() {
		s.layRoads()
	}
	for slot := range int32(len(s.links)) {
		l, d := &s.links[slot], &s.details[slot]
		s.codeQueue(slot, c)
		if s.codeApproach(&l.approach, &l.blame, c); l.first != none {
			s.markUsed(slot)
		}
		driveway := *s.driveway(slot)
		if s.codeApproach(&driveway, &d.drivewayBlame, c); c.IsReading() && driveway.first != none {
			*s.openDriveway(slot) = driveway
		}
		s.codePlaces(l, c)
		wire.Numbers(c, &l.leaveAt, &l.enterAt, &l.entryWake, &l.fullAt, &d.favouredUntil)
		wire.Numbers(c, &l.cars, &l.free, &l.firstWaiter, &l.entered, &d.longestQueue, &d.favoured)
		wire.Numbers(c, &l.fullBlame)
		wire.Numbers(c, &d.delay, &d.owed, &d.skippedCm, &d.drivewayOwed)
	}
	s.wheel.Code(c)
	wire.Map(c, &s.caused, wire.Number[int64])
	wire.List(c, &s.jams, func(jam *Jam, c *wire.Coder) {
		wire.Numbers(c, &jam.Link)
		wire.Numbers(c, &jam.Picture, &jam.Slowdown)
	})
}

// codeQueue keeps the link's own figures, since the atlas may have moved on by the time that a cell is loaded.
func (s *System) codeQueue(slot int32, c *wire.Coder) {
	l := &s.links[slot]
	q := roads.Queue{
		Travel: l.travel, SignalWait: l.signalWait, Wave: l.wave, Storage: s.details[slot].storage,
		EntryHeadway: l.entryHeadway, QueuedHeadway: l.queuedHeadway, ExitHeadway: l.exitHeadway, LaneHeadway: l.laneHeadway,
	}
	if first := &s.Town.Plan.Start.Queues[l.id]; c.Flag(q == *first) {
		q = *first
	} else {
		wire.Numbers(c, &q.Travel, &q.SignalWait, &q.Wave, &q.EntryHeadway, &q.QueuedHeadway, &q.ExitHeadway, &q.LaneHeadway)
		wire.Numbers(c, &q.Storage)
	}
	if c.IsReading() {
		s.takeQueue(slot, &q)
	}
}

func (s *System) codeApproach(a *approach, blame *roads.LinkID, c *wire.Coder) {
	wire.Numbers(c, &a.wake)
	wire.Numbers(c, blame)
	if wire.Numbers(c, &a.target); a.target != none {
		wire.Numbers(c, &a.nextWaiter)
		wire.Numbers(c, &a.since, &a.turn)
		wire.Numbers(c, &a.wants)
	}
	for i := a.first; c.Flag(i != none); i = s.cars[i].next {
		if c.IsReading() {
			i = s.appendCar(a)
		}
		car := &s.cars[i]
		wire.Numbers(c, &car.ready)
		wire.Numbers(c, &car.state)
		wire.Numbers(c, &car.leftCm)
		car.Code(c)
	}
}

func (s *System) appendCar(a *approach) int32 {
	i := s.newCar(car{next: none})
	if a.last == none {
		a.first = i
	} else {
		s.cars[a.last].next = i
	}
	a.last = i
	return i
}

func (s *System) codePlaces(l *link, c *wire.Coder) {
	for i := l.firstPlace; c.Flag(i != none); i = s.places[i].next {
		if c.IsReading() {
			if i, s.places = int32(len(s.places)), append(s.places, place{next: none}); l.lastPlace == none {
				l.firstPlace = i
			} else {
				s.places[l.lastPlace].next = i
			}
			l.lastPlace = i
		}
		wire.Numbers(c, &s.places[i].at)
		wire.Numbers(c, &s.places[i].blame)
	}
}
