package sim

import (
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const (
	// The live groups hear of delays in turn, one every bulletinBeats, so each does every 295 s.
	bulletinBeats = 14
	// A bulletin takes effect this long after the delays were taken, so that its tables can be derived meanwhile.
	bulletinLagBeats = 7
)

// awaitsNews reports whether a run in which no cell has work could still change.
func (s *Sim) awaitsNews() bool {
	if s.hasNews.Load() || s.nextTrigger() != cadence.Never {
		return true
	}
	for c := range s.cells {
		holds := c.departures.HoldsAnyone() || c.vehicles.HoldsAnyone() || c.cars.Cars() > 0
		if holds && s.run.Atlas.NextChange() != tick.Never {
			return true
		}
	}
	return false
}

// nextNews returns the next beat before which the routes may change.
func (s *Sim) nextNews() cadence.Beat {
	now := s.world.Now()
	if s.hasNews.Load() {
		return now
	}
	next := min(dueAt(s.run.Atlas.NextChange()).Beat(), s.nextTrigger())
	if s.run.Town.Scenario.Traffic.Reroute > 0 {
		next = min(next, (now+bulletinLagBeats-1)/bulletinLagBeats*bulletinLagBeats)
	}
	return next
}

// spreadNews changes the routes before a beat, for all cells at once, and wakes the cells that it may concern.
func (s *Sim) spreadNews(beat cadence.Beat) {
	atlas, now := s.run.Atlas, tick.AtFrame(beat.Start())
	roadsChanged, delaysChanged := atlas.Update(now, s.gatherNews()), false
	if s.run.Town.Scenario.Traffic.Reroute > 0 {
		switch beat % bulletinBeats {
		case 0:
			var delays []routing.Delay
			for c := range s.cells {
				delays = c.cars.AppendDelays(delays, now)
			}
			atlas.Announce(1+routing.Group(beat/bulletinBeats%routing.LiveGroups), delays, s.options.Threads != 1)
		case bulletinLagBeats:
			delaysChanged = atlas.Publish()
		}
	}
	if !roadsChanged && !delaysChanged {
		return
	}
	for c := range s.cells {
		if roadsChanged || c.cars.Cars() > 0 {
			s.wake(c.ID, beat)
		}
	}
	if roadsChanged && len(s.run.Town.Fleet) > 0 {
		s.wake(s.run.Dispatcher(), beat)
	}
}

func (s *Sim) wake(cell roads.CellID, beat cadence.Beat) {
	// Wake fails only for a cell that does not exist.
	_ = s.world.Wake(int(cell), beat)
}

func (s *Sim) gatherNews() (news []routing.News) {
	if s.hasNews.Swap(false) {
		for c := range s.cells {
			news, c.Ledger.News = append(news, c.Ledger.News...), nil
		}
		news, s.office.News = append(news, s.office.News...), nil
	}
	return news
}
