package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/cluster"
	"github.com/clearway-sim/clearway/internal/cluster/model"
	"github.com/clearway-sim/clearway/internal/expect"
)

// inFairWeather runs a test on a stage where nothing goes wrong by chance.
func inFairWeather(t *testing.T, test func(t *testing.T, s *stage)) {
	t.Parallel()
	p := newPlay(t, 1)
	synctest.Test(t, func(t *testing.T) {
		s := newStage(p, newWorld(1, fair))
		defer s.strike()
		s.onCommit = (&auditor{t: t, stage: s}).audit
		test(t, s)
	})
}

func (s *stage) perform(t *testing.T, config cluster.RunConfig) {
	t.Helper()
	final, err := s.direct(s.newLeader(), config)
	s.checkEnd(t, final, err)
}

func (s *stage) wantSaid(t *testing.T, times int, text string) {
	t.Helper()
	if got := s.said(text); got != times {
		t.Errorf("%q was said %d times, not %d:\n%s", text, got, times, s.transcript())
	}
}

func TestFiveSecondsOfSilenceLoseTheCellsAndFourDoNot(t *testing.T) {
	for frozenFor, losses := range map[time.Duration]int{4500 * time.Millisecond: 0, 5500 * time.Millisecond: 1} {
		t.Run(frozenFor.String(), func(t *testing.T) {
			inFairWeather(t, func(t *testing.T, s *stage) {
				s.hire()
				sleeper := s.hire()
				time.AfterFunc(3*time.Second, func() { sleeper.freeze(frozenFor) })
				s.perform(t, cluster.RunConfig{})
				s.wantSaid(t, losses, "worker w1 is lost")
				s.wantSaid(t, losses, "making room for w1")
			})
		})
	}
}

func TestAWorkerThatIsOnlyBusyKeepsItsCellsAndIsMentioned(t *testing.T) {
	inFairWeather(t, func(t *testing.T, s *stage) {
		var beats atomic.Int64
		s.beatTime = func(*rand.Rand) time.Duration {
			if beats.Add(1) == 50 {
				return 40 * time.Second
			}
			return 0
		}
		s.change = func(w *cluster.Worker) {
			load := w.Load
			w.Load = func(ctx context.Context, objects cluster.Objects) (cluster.Model, error) {
				time.Sleep(40 * time.Second)
				return load(ctx, objects)
			}
		}
		s.wait = 3 * time.Second
		s.hire()
		s.hire()
		s.perform(t, cluster.RunConfig{WeighEvery: time.Hour})
		s.wantSaid(t, 0, "going on from")
		s.wantSaid(t, 1, "still waiting for w0, w1 to load the town")
		s.wantSaid(t, 1, "busy with one beat")
	})
}

func TestAFrozenCoordinatorBlamesNoWorker(t *testing.T) {
	inFairWeather(t, func(t *testing.T, s *stage) {
		s.hire()
		leader := s.newLeader()
		time.AfterFunc(3*time.Second, func() { leader.freeze(12 * time.Second) })
		final, err := s.direct(leader, cluster.RunConfig{})
		s.checkEnd(t, final, err)
		s.wantSaid(t, 0, "is lost")
	})
}

type otherTown struct{ cluster.Model }

func (otherTown) Digest() string { return "other" }

func TestAWorkerThatDiffersIsTurnedAwayAndBothAreToldWhy(t *testing.T) {
	for reason, change := range map[string]func(*cluster.Worker){
		"its version is 2, and the coordinator's is 1": func(w *cluster.Worker) { w.Build.Version = "2" },
		"its compiled-in mods are doorknock 1, and the coordinator's are none": func(w *cluster.Worker) {
			w.Build.Mods = []string{"doorknock 1"}
		},
		"it built another town from the same files (other, not ": func(w *cluster.Worker) {
			w.Load = func(context.Context, cluster.Objects) (cluster.Model, error) { return otherTown{&model.Model{}}, nil }
		},
		"it cannot load the inputs: the disk is full": func(w *cluster.Worker) {
			w.Load = func(context.Context, cluster.Objects) (cluster.Model, error) {
				return nil, errors.New("the disk is full")
			}
		},
	} {
		t.Run(reason, func(t *testing.T) {
			inFairWeather(t, func(t *testing.T, s *stage) {
				s.hire()
				s.change = change
				s.hire()
				s.perform(t, cluster.RunConfig{})
				s.wantSaid(t, 1, "worker w1 is turned away: "+reason)
				s.wantSaid(t, 1, "turned away from job play: "+reason)
				s.wantSaid(t, 1, "taking ")
			})
		})
	}
}

func TestNoWaitIsSilentOrEndless(t *testing.T) {
	isBatch := func(_ string, m cluster.Message) bool { return m.Kind == "batch" }
	for _, c := range []struct {
		notice, failure string
		strike          func(*stage)
		// endsAfter counts from the strike.
		endsAfter time.Duration
	}{
		{"no worker is left; waiting up to 1m", "there has been no worker for 1m", func(s *stage) {
			s.workers[0].kill()
			s.workers[1].kill()
		}, 65 * time.Second},
		{"NATS does not answer; waiting up to 1m", "NATS has not answered for 1m", func(s *stage) {
			s.isCut = func(string, cluster.Message) bool { return true }
		}, 60 * time.Second},
		{"messages do not reach w0, w1, or do not come back; waiting up to 1m", "for 1m, messages have not reached w0, w1",
			func(s *stage) { s.isCut = isBatch }, 70 * time.Second},
		{"cannot commit a checkpoint (the storage is flaky); trying for up to 1m", "could not commit a checkpoint in 1m",
			func(s *stage) { s.isHeadBroken = true }, 60 * time.Second},
	} {
		t.Run(c.notice, func(t *testing.T) {
			inFairWeather(t, func(t *testing.T, s *stage) {
				s.wait = time.Minute
				s.hire()
				s.hire()
				struck := time.Now().Add(3 * time.Second)
				time.AfterFunc(time.Until(struck), func() {
					s.mu.Lock()
					defer s.mu.Unlock()
					c.strike(s)
				})
				_, err := s.direct(s.newLeader(), cluster.RunConfig{SaveEvery: time.Second})
				took := time.Since(struck)
				if s.wantSaid(t, 1, c.notice); err == nil || !strings.Contains(err.Error(), c.failure) ||
					took < c.endsAfter-time.Second || took > c.endsAfter+2*time.Second {
					t.Errorf("after %v, the run ended with %v", took, err)
				}
			})
		})
	}
}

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

func TestOnlyTheLatestCheckpointIsKept(t *testing.T) {
	inFairWeather(t, func(t *testing.T, s *stage) {
		s.hire()
		s.hire()
		s.perform(t, cluster.RunConfig{SaveEvery: time.Second})
		s.mu.Lock()
		defer s.mu.Unlock()
		if len(s.heads) < 8 || len(s.objects) != 2 {
			t.Errorf("after %d writes of the head there are %d objects", len(s.heads), len(s.objects))
		}
	})
}

// lead opens the play's job, for a test that directs it by hand.
func (s *stage) lead(t *testing.T, change func(*cluster.RunConfig)) *cluster.Coordinator {
	leader := s.newLeader()
	job := expect.Must(s.open(leader))
	t.Cleanup(func() { job.Close(true) })
	config := model.RunConfig(s.source, model.Setup{Seed: s.options.Seed, AllErrands: true})
	change(&config)
	return expect.Must(job.Lead(leader.ctx, config))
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

func TestARunsOwnFailureEndsItAndIsNotTriedAgain(t *testing.T) {
	inFairWeather(t, func(t *testing.T, s *stage) {
		s.hire()
		s.hire()
		_, err := s.lead(t, func(*cluster.RunConfig) {}).Ask(t.Context(), []byte("no request"))
		if !strings.HasPrefix(fmt.Sprint(err), "on worker w") {
			t.Errorf("the error is %v", err)
		}
		s.wantSaid(t, 0, "going on from")
	})
}
