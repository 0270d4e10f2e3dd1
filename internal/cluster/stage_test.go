package cluster_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/cluster"
	"github.com/clearway-sim/clearway/internal/cluster/model"
	"github.com/clearway-sim/clearway/internal/expect"
)

// stage puts on a play with the real coordinator and workers, in a world that stands in for NATS.
type stage struct {
	*world
	*play
	wait time.Duration
	// beatTime says how long a worker takes over a beat, and evicts is the chance that it then retires a cell.
	beatTime func(dice *rand.Rand) time.Duration
	evicts   float64
	// change, if set, may alter each worker before it starts.
	change func(*cluster.Worker)

	running sync.WaitGroup
	guard   sync.Mutex
	workers []*hand
	leaders []*process
	notices []string
}

// hand is a worker's process.
type hand struct {
	*process
	drain func()
	done  chan struct{}
}

func newStage(p *play, w *world) *stage {
	return &stage{world: w, play: p, beatTime: func(*rand.Rand) time.Duration { return 100 * time.Millisecond }}
}

func (s *stage) patience(name string) cluster.Patience {
	began := time.Now()
	return cluster.Patience{Wait: s.wait, Notice: func(line string) {
		s.guard.Lock()
		defer s.guard.Unlock()
		s.notices = append(s.notices, fmt.Sprintf("%s at %v: %s", name, time.Since(began), line))
	}}
}

func (s *stage) said(text string) (count int) {
	s.guard.Lock()
	defer s.guard.Unlock()
	for _, line := range s.notices {
		count += strings.Count(line, text)
	}
	return count
}

func (s *stage) transcript() string {
	s.guard.Lock()
	defer s.guard.Unlock()
	return strings.Join(s.notices, "\n")
}

func (s *stage) hire() *hand {
	s.guard.Lock()
	name, drain := fmt.Sprint("w", len(s.workers)), make(chan struct{})
	h := &hand{s.process(name), sync.OnceFunc(func() { close(drain) }), make(chan struct{})}
	s.workers = append(s.workers, h)
	s.guard.Unlock()
	worker := cluster.Worker{
		Patience: s.patience(name), ID: name, Name: name, Build: cluster.Build{Version: "1"}, Threads: 1,
		Load: func(context.Context, cluster.Objects) (cluster.Model, error) {
			dice := rand.New(rand.NewPCG(s.seed, xxh3.HashString(name)))
			return &actor{s, dice, &model.Model{Source: s.source, Options: s.options}}, nil
		},
	}
	if s.change != nil {
		s.change(&worker)
	}
	s.running.Go(func() {
		defer close(h.done)
		_ = worker.Run(h.ctx, h.process, drain) // It fails only when it is killed.
	})
	return h
}

func (s *stage) open(leader *process) (*cluster.Job, error) {
	return cluster.Open(leader.ctx, leader, cluster.JobConfig{
		Patience: s.patience(leader.name), Name: "play", Build: cluster.Build{Version: "1"},
		Ship: func(context.Context, cluster.Objects) error { return nil },
	})
}

// direct leads the play to its end as a new coordinator, and returns the final state.
func (s *stage) direct(leader *process, config cluster.RunConfig) (*checkpoint.Checkpoint, error) {
	ctx := leader.ctx
	job, err := s.open(leader)
	if err != nil {
		return nil, err
	}
	defer job.Close(true)
	described := model.RunConfig(s.source, model.Setup{Seed: s.options.Seed, AllErrands: true})
	config.Ground, config.Setup = described.Ground, described.Setup
	c, err := job.Lead(ctx, config)
	runBefore := func(beat cadence.Beat) {
		for more := true; more && err == nil; {
			more, err = c.Advance(ctx, beat, cluster.LegTime)
		}
	}
	if runBefore(s.command.Beat); err == nil && c.Position().Commands == 0 {
		err = model.Apply(ctx, c, s.command)
	}
	if runBefore(cadence.Never); err != nil {
		return nil, err
	}
	return c.Checkpoint(ctx)
}

func (s *stage) newLeader() *process {
	s.guard.Lock()
	defer s.guard.Unlock()
	s.leaders = append(s.leaders, s.process(fmt.Sprint("leader", len(s.leaders))))
	return s.leaders[len(s.leaders)-1]
}

// checkEnd fails the test unless a run ended just as one process's did.
func (s *stage) checkEnd(t *testing.T, final *checkpoint.Checkpoint, err error) {
	t.Helper()
	var at point
	if err == nil {
		at, err = s.verify(final, true)
	}
	if err != nil || at != s.end {
		t.Errorf("the run ended at %v, not %v, with the error %v\n%s", at, s.end, err, s.transcript())
	}
}

// strike ends every process, and lets the last messages land.
func (s *stage) strike() {
	s.guard.Lock()
	all := slices.Clone(s.leaders)
	for _, h := range s.workers {
		all = append(all, h.process)
	}
	s.guard.Unlock()
	for _, p := range all {
		p.kill()
	}
	s.running.Wait()
	time.Sleep(time.Minute)
}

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

// lead opens the play's job, for a test that directs it by hand.
func (s *stage) lead(t *testing.T, change func(*cluster.RunConfig)) *cluster.Coordinator {
	leader := s.newLeader()
	job := expect.Must(s.open(leader))
	t.Cleanup(func() { job.Close(true) })
	config := model.RunConfig(s.source, model.Setup{Seed: s.options.Seed, AllErrands: true})
	change(&config)
	return expect.Must(job.Lead(leader.ctx, config))
}
