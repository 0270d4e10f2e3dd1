package cluster_test

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/cluster"
	"github.com/clearway-sim/clearway/internal/cluster/model"
	"github.com/clearway-sim/clearway/internal/expect"
)

func TestTheLastWorkerDrainsWithNothingLost(t *testing.T) {
	inFairWeather(t, func(t *testing.T, s *stage) {
		var beats atomic.Int64
		s.beatTime = func(*rand.Rand) time.Duration {
			beats.Add(1)
			return 100 * time.Millisecond
		}
		s.hire()
		s.perform(t, cluster.RunConfig{})
		undisturbed := beats.Swap(0)

		s.workers[0].kill()
		time.Sleep(time.Second)
		s.mu.Lock()
		s.heads, s.onCommit = nil, nil
		s.mu.Unlock()
		first := s.hire()
		time.AfterFunc(4*time.Second, func() {
			first.drain()
			<-first.done
			time.Sleep(time.Second)
			s.hire()
		})
		s.perform(t, cluster.RunConfig{})
		if s.wantSaid(t, 1, "draining w1"); beats.Load() != undisturbed || s.said("is lost") > 0 {
			t.Errorf("%d steps were taken, and %d without the drain:\n%s", beats.Load(), undisturbed, s.transcript())
		}
	})
}

func TestCellsMoveFromABusyWorkerToAnIdleOneAndThenStay(t *testing.T) {
	inFairWeather(t, func(t *testing.T, s *stage) {
		s.hire()
		s.hire()
		// With everyone thought to live in one corner, that cell gets a worker to itself.
		c := s.lead(t, func(config *cluster.RunConfig) {
			config.WeighEvery, config.Ground.People = 2*time.Second, make([]int64, len(config.Ground.People))
			config.Ground.People[0], config.Ground.Squares[0].X, config.Ground.Squares[0].Y = 1000, -100, -100
		})
		fewest := func() int { return min(c.Stats().Workers[0].Cells, c.Stats().Workers[1].Cells) }
		expect.Must(c.Advance(t.Context(), 1, time.Second))
		atFirst := fewest()
		for expect.Must(c.Advance(t.Context(), s.command.Beat, time.Second)) {
		}
		if s.wantSaid(t, 1, "moving cells from busy workers to idle ones"); atFirst > 2 || fewest() <= atFirst {
			t.Errorf("the idle worker had %d cells, and has %d", atFirst, fewest())
		}
	})
}

func TestAnIdleRunLetsAWorkerDrainAndSurvivesALoss(t *testing.T) {
	inFairWeather(t, func(t *testing.T, s *stage) {
		drained, killed := s.hire(), s.hire()
		s.hire()
		c, ctx := s.lead(t, func(*cluster.RunConfig) {}), t.Context()
		idle := func(want int) {
			for range 30 {
				if time.Sleep(cluster.LegTime); c.Tend(ctx) != nil {
					t.Fatal(c.Tend(ctx))
				}
			}
			if got := len(c.Stats().Workers); got != want {
				t.Errorf("%d workers hold the run, not %d", got, want)
			}
		}
		for expect.Must(c.Advance(ctx, s.command.Beat, time.Second)) {
		}
		drained.drain()
		idle(2)
		<-drained.done
		if err := model.Apply(ctx, c, s.command); err != nil {
			t.Fatal(err)
		}
		killed.kill()
		idle(1)
		for expect.Must(c.Advance(ctx, cadence.Never, time.Second)) {
		}
		final, err := c.Checkpoint(ctx)
		s.checkEnd(t, final, err)
	})
}
