package traffic

import (
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// JamInterval is how often the queues are pictured: 5 min.
const JamInterval = 57 * cadence.FramesPerBeat

// Jam is a link that takes at least twice as long as usual at one time.
type Jam struct {
	Link roads.LinkID
	// Picture is the time in JamIntervals.
	Picture int16
	// Slowdown is how many times as long it takes.
	Slowdown int16
}

// PictureJams records the links that are jammed now.
func (s *System) PictureJams(frame cadence.Frame) {
	// Giving way once is no jam, however short the link.
	const leastDelay, mostSlowdown = tick.PerBeat, 100
	var buffer [64]routing.Delay
	for _, delay := range s.AppendDelays(buffer[:0], s.Now) {
		if slowdown := 1 + delay.Extra/s.Atlas.Queues[delay.Link].Travel; slowdown >= 2 && delay.Extra >= leastDelay {
			s.jams = append(s.jams, Jam{delay.Link, int16(frame / JamInterval), int16(min(slowdown, mostSlowdown))})
		}
	}
}

// Jams returns what PictureJams has recorded.
func (s *System) Jams() []Jam { return s.jams }

// Usage is what has happened on a link. Times are in ticks.
type Usage struct {
	// Cars have entered the link, and Present are on it now.
	Cars, Present, LongestQueue int32
	DrivenCm                    int64
	Delay, DelayCaused          int64
}

// AddUsage adds the cell's part to every link's usage, with what the cars still queuing have lost by end.
func (s *System) AddUsage(usage []Usage, end tick.Tick) {
	for link, delay := range s.caused {
		usage[link].DelayCaused += delay
	}
	for slot := range int32(len(s.links)) {
		l, d, id := &s.links[slot], &s.details[slot], s.Ground.Link(slot)
		u := &usage[id]
		u.Cars += l.entered
		u.Present += l.cars
		u.DrivenCm += int64(l.entered)*int64(l.lengthCm) - d.skippedCm
		u.Delay += d.delay
		if d.owed > 0 {
			usage[l.blame].DelayCaused += d.owed
		}
		if d.drivewayOwed > 0 {
			usage[d.drivewayBlame].DelayCaused += d.drivewayOwed
		}
		queued := s.addStanding(usage, id, &l.approach, l.blame, end)
		u.LongestQueue = max(u.LongestQueue, d.longestQueue, queued)
		s.addStanding(usage, id, s.driveway(slot), d.drivewayBlame, end)
	}
}

func (s *System) addStanding(
	usage []Usage, id roads.LinkID, a *approach, blame roads.LinkID, end tick.Tick,
) (queued int32) {
	if blame == roads.NoLink {
		blame = id
	}
	for i := a.first; i != none && s.cars[i].ready < end; i = s.cars[i].next {
		usage[id].Delay += int64(end - s.cars[i].ready)
		usage[blame].DelayCaused += int64(end - s.cars[i].ready)
		queued++
	}
	return queued
}

// Census reports everyone in a car.
func (s *System) Census(see *state.Census) {
	for slot := range int32(len(s.links)) {
		id := s.Ground.Link(slot)
		for i := s.links[slot].first; i != none; i = s.cars[i].next {
			see.Travelling(&s.cars[i].Traveller, roads.Car, s.Net.EndOf(id))
		}
		for i := s.driveway(slot).first; i != none; i = s.cars[i].next {
			see.Travelling(&s.cars[i].Traveller, roads.Car, s.Net.BeforeEnd(id, s.cars[i].leftCm))
		}
	}
}

// People returns the number of people in cars.
func (s *System) People() (people int) {
	for i := range s.cars {
		people += s.cars[i].Count()
	}
	for i := s.spareCar; i != none; i = s.cars[i].next {
		people -= s.cars[i].Count()
	}
	return people
}
