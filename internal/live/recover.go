package live

import (
	"cmp"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/live/keep"
)

// recover takes up from the state folder.
func (c *City) recover() error {
	clock := keep.Clock{Speed: 1}
	if c.folder.Clock != nil {
		clock = *c.folder.Clock
	}
	if given := c.folder.Entries; len(given) > 0 {
		clock.Frame = max(clock.Frame, given[len(given)-1].Beat.Start())
	}
	c.paused = clock.Paused || c.config.Paused
	c.pace.restart(cmp.Or(c.config.Speed, clock.Speed))
	if err := c.restore(clock.Frame); err != nil {
		return err
	}
	if c.folder.Aside != "" {
		c.config.Log.Info("put the earlier exercise aside", "folder", c.folder.Aside)
	}
	if c.folder.Clock != nil {
		c.config.Log.Info("taking up the earlier exercise; --fresh starts a new one", "time_s", c.frame.Seconds(),
			"commands", len(c.folder.Entries), "paused", c.paused, "state", c.folder.Dir)
	}
	return c.note(c.clock())
}

// restore brings the run to a frame, from the latest checkpoint that will do, or else from the start.
func (c *City) restore(to cadence.Frame) (err error) {
	entries, isRestored := c.folder.Entries, false
	for _, file := range c.folder.Checkpoints() {
		if file.Beat > to.Beat() {
			continue
		}
		saved, err := checkpoint.ReadFile(file.Path)
		if err == nil && (saved.Beat > to.Beat() || !saved.LeadsTo(entries)) {
			continue
		}
		if err == nil {
			c.progress, err = c.sim.Restore(c.ending, saved, entries, to.Beat())
		}
		if isRestored = err == nil; isRestored || c.ending.Err() != nil {
			break
		}
		c.config.Log.Warn("passing over a checkpoint", "error", err)
	}
	if !isRestored {
		if c.progress, err = c.sim.Restore(c.ending, nil, entries, to.Beat()); err != nil {
			return err
		}
	}
	// A step may have been noted as going further than the run did.
	if c.frame = to; c.progress.Over {
		c.frame = min(to, c.progress.Beat.Start())
		if len(entries) > 0 {
			c.frame = max(c.frame, entries[len(entries)-1].Beat.Start())
		}
	}
	c.scribe.savedAt, c.scribe.savedBeat, c.scribe.effort = time.Now(), c.progress.Beat, 0
	c.seen.forget()
	return nil
}
