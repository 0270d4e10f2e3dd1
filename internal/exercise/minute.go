package exercise

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/mod"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/sim/state"
)

const (
	mostMemory = 64 << 10
	// lastCallS is how long before the run's duration the minutes stop, so that a command can always act in time.
	lastCallS = 20
)

// minutes calls the mods each minute: before that beat's work, and after the commands that others give at it. What
// they command is in no log, as a replay calls them again.
type minutes struct {
	watchers []watcher
	// Next is the first minute not yet called or passed over, and Reached the beat after that of the last call.
	Next    int          `json:"next"`
	Reached cadence.Beat `json:"reached"`
	// KeepGoing has the next called even if the run is over by then.
	KeepGoing bool `json:"keep_going"`
	// Memories matches watchers.
	Memories [][]byte `json:"memories"`
}

type watcher struct {
	mod    string
	handle func(*city.Minute) error
}

// newMinutes takes what save returned, or nothing at the start of a run.
func newMinutes(options Options, saved []byte) (m minutes, err error) {
	for _, shaping := range options.Rules.Shaping() {
		for _, handle := range shaping.Minutes {
			m.watchers, m.Memories = append(m.watchers, watcher{shaping.ID, handle}), append(m.Memories, nil)
		}
	}
	if m.KeepGoing = true; len(saved) > 0 {
		err = json.Unmarshal(saved, &m)
	}
	if err == nil && (len(m.Memories) != len(m.watchers) || m.Next < 0) {
		err = errors.New("its mods have other hooks")
	}
	return m, err
}

func (m *minutes) save() []byte {
	if len(m.watchers) == 0 {
		return nil
	}
	saved, _ := json.Marshal(m) // Numbers and bytes cannot fail.
	return saved
}

func (m *minutes) beat() cadence.Beat { return commandlog.BeatAt(float64(60 * m.Next)) }

// passOver skips the minutes of a run that was over until a command at a beat.
func (m *minutes) passOver(until cadence.Beat) {
	for len(m.watchers) > 0 && m.beat() < until {
		m.Next++
	}
}

// nextMinute returns the beat of the next call, as far as is known, or cadence.Never.
func (e *Exercise) nextMinute() cadence.Beat {
	m := &e.minutes
	if len(m.watchers) == 0 || float64(60*m.Next+lastCallS) > e.source.Town.Scenario.DurationS ||
		!m.KeepGoing && e.Sim.IsOver() {
		return cadence.Never
	}
	return m.beat()
}

// advance is StepBefore where no command comes first.
func (e *Exercise) advance(beat cadence.Beat) bool {
	for e.Err() == nil {
		minute := e.nextMinute()
		if stepped := e.Sim.StepBefore(min(beat, minute)); stepped || minute >= beat {
			if e.heedStoppages(); stepped && e.Keeper != nil {
				e.Keeper.AfterStep()
			}
			return stepped && e.failure == nil
		}
		e.callMinute()
		e.heedStoppages()
	}
	return false
}

func (e *Exercise) callMinute() {
	m := &e.minutes
	beat, counts := m.beat(), e.Sim.StatusesAt(m.Next)
	tally := city.Minute{
		TimeS: 60 * m.Next, Waiting: int(counts[state.Waiting]), Moving: int(counts[state.Moving]),
		Safe: int(counts[state.Safe]), Trapped: int(counts[state.Trapped]), Casualties: int(counts[state.Casualty]),
	}
	tally.Evacuees = tally.Waiting + tally.Moving + tally.Safe + tally.Trapped + tally.Casualties
	m.Next, m.Reached, m.KeepGoing = m.Next+1, beat+1, false
	for i, w := range m.watchers {
		if !e.Sim.IsModOn(w.mod) || e.Sim.Err() != nil {
			continue
		}
		if err := mod.Try("on_minute", func() error { return e.callWatcher(i, beat, tally) }); err != nil {
			e.Sim.StopMod(sim.Stoppage{Mod: w.mod, Beat: beat, Reason: err.Error(), OnPurpose: mod.IsOff(err)})
		}
	}
}

func (e *Exercise) callWatcher(i int, beat cadence.Beat, minute city.Minute) error {
	m, isCalling := &e.minutes, true
	defer func() { isCalling = false }()
	minute.Memory = slices.Clone(m.Memories[i])
	minute.Command = func(command string) error {
		if !isCalling {
			return errors.New("a minute takes commands only during its own call")
		}
		change, err := e.Sim.Prepare(beat, []byte(command))
		if err == nil {
			e.Sim.Apply(change)
		}
		return err
	}
	if err := m.watchers[i].handle(&minute); err != nil {
		return err
	}
	if len(minute.Memory) > mostMemory {
		return fmt.Errorf("its memory has %d bytes, and may have %d", len(minute.Memory), mostMemory)
	}
	m.Memories[i], m.KeepGoing = slices.Clone(minute.Memory), m.KeepGoing || minute.KeepGoing
	return nil
}
