package sim

import (
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/sim/routing"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

const (
	// The live groups hear of delays in turn, one every bulletinBeats, so each does every 295 s.
	bulletinBeats = 14
	// A bulletin takes effect this long after the delays were taken, so that its tables can be derived meanwhile.
	bulletinLagBeats = 7
)

// awaitsNews reports whether a run in which no cell has work could still change.
func (s *Sim) awaitsNews() bool {
	for c := range s.cells {
		if len(c.Ledger.Closing) > 0 || c.departures.HoldsAnyone() {
			return true
		}
	}
	return false
}

// nextNews returns the next beat before which the routes may change.
func (s *Sim) nextNews() cadence.Beat {
	now := s.world.Now()
	if s.shelterClosed.Load() {
		return now
	}
	next := dueAt(s.run.Atlas.NextChange()).Beat()
	if s.run.Town.Scenario.Traffic.Reroute > 0 {
		next = min(next, (now+bulletinLagBeats-1)/bulletinLagBeats*bulletinLagBeats)
	}
	return next
}

// spreadNews changes the routes before a beat, for all cells at once, and wakes the cells that it may concern.
func (s *Sim) spreadNews(beat cadence.Beat) {
	atlas, now := s.run.Atlas, tick.AtFrame(beat.Start())
	roadsChanged, delaysChanged := atlas.Update(now, s.closingShelters()), false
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
			// Wake fails only for a cell that does not exist.
			_ = s.world.Wake(int(c.ID), beat)
		}
	}
}

func (s *Sim) closingShelters() (closing []town.DestinationID) {
	if s.shelterClosed.Swap(false) {
		for c := range s.cells {
			closing, c.Ledger.Closing = append(closing, c.Ledger.Closing...), nil
		}
	}
	return closing
}
