package schedule

import (
	"strings"
	"testing"

	"github.com/clearway-sim/clearway/engine/cadence"
)

func idle(int, cadence.Frame) {}

func TestBadDefinitionsAreRefused(t *testing.T) {
	now := func(int) cadence.Frame { return 0 }
	for want, systems := range map[string][]System[int]{
		"needs a name":       {{Interval: 1, Run: idle}},
		"needs a Run":        {{Name: "a", Interval: 1}},
		"no phase 4":         {{Name: "a", Interval: 1, Phase: Cleanup + 1, Run: idle}},
		"needs an interval":  {{Name: "a", Run: idle}},
		"below the interval": {{Name: "a", Interval: 4, Offset: 4, Run: idle}},
		"takes no interval":  {{Name: "a", Interval: 4, Next: now, Run: idle}},
		"or offset":          {{Name: "a", Offset: 4, Next: now, Run: idle}},
		`are named "a"`:      {{Name: "a", Next: now, Run: idle}, {Name: "a", Phase: Cleanup, Interval: 1, Run: idle}},
	} {
		if _, err := New(Options[int]{}, systems...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	stuck := Barrier[int]{Pending: func(int) bool { return true }}
	if _, err := New(Options[int]{EndOfFrameBarrier: stuck}); err == nil {
		t.Error("a barrier that could never stop pending was accepted")
	}
}

func TestTurnsDoNotWrapAtTheEndOfTime(t *testing.T) {
	for _, c := range []struct{ interval, offset, from, want cadence.Frame }{
		{16, 3, cadence.Never - 15, cadence.Never - 12},
		{16, 3, cadence.Never - 11, cadence.Never},
		{10, 0, cadence.Never - 4, cadence.Never},
		{cadence.Never - 1, 5, 6, cadence.Never},
		{1, 0, cadence.Never, cadence.Never},
	} {
		if got := nextTurn(c.interval, c.offset, c.from); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
