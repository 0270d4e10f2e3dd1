package request

import "math"

// Flags is a set of marks on a request.
type Flags uint8

// SkipCooldown lets the next tick through, whatever the cooldown.
const SkipCooldown Flags = 1 << 0

const (
	maxDoublings        = 8
	minReversedCooldown = 4
)

// Backoff says when a request may next be searched. The zero value may be at once. It can be an ecs component.
type Backoff struct {
	// FailCount is the number of failures in a row, and Cooldown the number of ticks still to refuse.
	FailCount, Cooldown uint8
	Flags               Flags
}

// Fail records a failure. Successive ones give cooldowns of 1, 3, 7 and so on up to 255.
func (b *Backoff) Fail() {
	if b.FailCount < math.MaxUint8 {
		b.FailCount++
	}
	b.Cooldown = uint8(uint(1)<<min(maxDoublings, b.FailCount) - 1)
}

// FailReversed is Fail with a cooldown of at least 4.
func (b *Backoff) FailReversed() {
	b.Fail()
	b.Cooldown = max(minReversedCooldown, b.Cooldown)
}

// Tick reports whether the request may be searched now: its cooldown is 0, or SkipCooldown is set. It then lowers
// the cooldown by one, if that is above 0, and clears SkipCooldown.
func (b *Backoff) Tick() bool {
	due := b.Cooldown == 0 || b.Flags&SkipCooldown != 0
	if b.Cooldown > 0 {
		b.Cooldown--
	}
	b.Flags &^= SkipCooldown
	return due
}

// Skip sets SkipCooldown. The cooldown and the count of failures stay as they are.
func (b *Backoff) Skip() { b.Flags |= SkipCooldown }
