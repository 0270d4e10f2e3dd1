package cadence

import (
	"errors"
	"fmt"
	"math/bits"
)

// Rota gives each of a number of groups a turn of equal length, round and round. The zero value has one group.
type Rota struct {
	// reciprocal is floor(2^64 / turn), less one if that divides exactly; it makes Group a multiplication.
	reciprocal uint64
	mask       uint32
}

// Every returns a rota whose turns last interval frames.
func Every(interval Frame, groups int) (Rota, error) {
	if err := checkGroups(groups); err != nil {
		return Rota{}, err
	}
	if interval == 0 {
		return Rota{}, errors.New("cadence: the interval must be at least one frame")
	}
	return newRota(uint64(interval), groups), nil
}

// PerDay returns a rota in which each group has updatesPerDay turns a day.
func PerDay(updatesPerDay, groups int) (Rota, error) {
	if err := checkGroups(groups); err != nil {
		return Rota{}, err
	}
	if updatesPerDay < 1 || updatesPerDay > FramesPerDay/groups {
		return Rota{}, fmt.Errorf("cadence: %d updates a day in %d groups: their product must be from 1 to %d",
			updatesPerDay, groups, FramesPerDay)
	}
	return newRota(uint64(FramesPerDay/(updatesPerDay*groups)), groups), nil
}

// EveryDays returns a rota in which each group has one turn in daysPerUpdate days.
func EveryDays(daysPerUpdate, groups int) (Rota, error) {
	if err := checkGroups(groups); err != nil {
		return Rota{}, err
	}
	if daysPerUpdate < 1 {
		return Rota{}, fmt.Errorf("cadence: %d days per update: it must be at least 1", daysPerUpdate)
	}
	high, low := bits.Mul64(uint64(daysPerUpdate), FramesPerDay)
	if high >= uint64(groups) {
		return Rota{}, nil // The first turn outlasts every frame.
	}
	turn, _ := bits.Div64(high, low, uint64(groups))
	if turn == 0 {
		return Rota{}, fmt.Errorf("cadence: %d groups in %d days leaves each less than a frame", groups, daysPerUpdate)
	}
	return newRota(turn, groups), nil
}

func checkGroups(groups int) error {
	if groups < 1 || groups&(groups-1) != 0 {
		return fmt.Errorf("cadence: %d groups: the number must be a power of two", groups)
	}
	return nil
}

func newRota(turnFrames uint64, groups int) Rota {
	if turnFrames > Never {
		return Rota{}
	}
	return Rota{reciprocal: ^uint64(0) / turnFrames, mask: uint32(groups - 1)}
}

// Group returns the group whose turn it is at frame f.
func (r Rota) Group(f Frame) int {
	turns, _ := bits.Mul64(r.reciprocal, uint64(f)+1)
	return int(uint32(turns) & r.mask)
}

// GroupByInterval returns the group of [Every] at frame f.
func GroupByInterval(f, interval Frame, groups int) (int, error) {
	r, err := Every(interval, groups)
	return r.Group(f), err
}

// GroupPerDay returns the group of [PerDay] at frame f.
func GroupPerDay(f Frame, updatesPerDay, groups int) (int, error) {
	r, err := PerDay(updatesPerDay, groups)
	return r.Group(f), err
}

// GroupByDays returns the group of [EveryDays] at frame f.
func GroupByDays(f Frame, daysPerUpdate, groups int) (int, error) {
	r, err := EveryDays(daysPerUpdate, groups)
	return r.Group(f), err
}
