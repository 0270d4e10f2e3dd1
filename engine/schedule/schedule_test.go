package schedule

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/clearway-sim/clearway/engine/cadence"
)

func build[C any](t testing.TB, options Options[C], systems ...System[C]) *Schedule[C] {
	t.Helper()
	s, err := New(options, systems...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAFrameRunsPhasesBarriersAndObserversInOrder(t *testing.T) {
	var log strings.Builder
	system := func(name string, phase Phase) System[int] {
		run := func(int, cadence.Frame) { log.WriteString(name) }
		return System[int]{Name: name, Phase: phase, Interval: 16, Run: run}
	}
	s := build(t, Options[int]{
		ModificationBarrier: Barrier[int]{Play: func(int) { log.WriteString("|") }},
		EndOfFrameBarrier:   Barrier[int]{Play: func(int) { log.WriteString(".") }},
		Before:              func(_, i int) { fmt.Fprintf(&log, "(%d", i) },
		After:               func(_, i int) { fmt.Fprintf(&log, "%d)", i) },
	}, system("c", Cleanup), system("z", Simulation), system("m", Modification), system("a", Simulation),
		system("i", Input))
	next := s.Run(0, 0, 16)
	if want := "(0i0)(1m1)|(2z2)(3a3)(4c4)."; log.String() != want || next != 16 {
		t.Errorf("ran %s, next due at %d; want %s and 16", &log, next, want)
	}
	if got := strings.Join(s.Names(), ""); got != "imzac" {
		t.Errorf("names: %s", got)
	}
}

func TestFramesWithNothingNeededAreNotVisited(t *testing.T) {
	visits := 0
	s := build(t, Options[bool]{EndOfFrameBarrier: Barrier[bool]{Play: func(bool) { visits++ }}}, System[bool]{
		Name: "a", Interval: 10, Offset: 3, Needed: func(needed bool) bool { return needed },
		Run: func(bool, cadence.Frame) {},
	})
	if next := s.Run(false, 0, cadence.Never); next != cadence.Never || visits != 0 {
		t.Errorf("unneeded: %d visits, next due at %d", visits, next)
	}
	if next := s.Run(true, 4, 33); next != 33 || visits != 2 {
		t.Errorf("needed: %d visits, next due at %d", visits, next)
	}
	if allocs := testing.AllocsPerRun(10, func() { s.Run(true, 0, 100) }); allocs != 0 {
		t.Errorf("%v allocations a run", allocs)
	}
}

// workshop is a context in which systems give each other work, at once and through both barriers.
type workshop struct {
	random   *rand.Rand
	work     [6]int
	timers   [6]cadence.Frame
	deferred [2][]int
	log      []string
}

func randomSystems(random *rand.Rand) (systems []System[*workshop]) {
	for i := range len(workshop{}.work) {
		system := System[*workshop]{Name: fmt.Sprint(i), Phase: Phase(random.IntN(4))}
		if random.IntN(3) == 0 {
			system.Next = func(w *workshop) cadence.Frame { return w.timers[i] }
		} else {
			system.Interval = cadence.Frame(1 + random.IntN(33))
			system.Offset = cadence.Frame(random.IntN(int(system.Interval)))
		}
		if random.IntN(5) > 0 {
			system.Needed = func(w *workshop) bool { return w.work[i] > 0 }
		}
		system.Run = func(w *workshop, frame cadence.Frame) {
			w.log = append(w.log, fmt.Sprint(i, "@", frame))
			w.work[i], w.timers[i] = 0, cadence.Never
			other, barrier := w.random.IntN(len(w.work)), w.random.IntN(2)
			w.timers[other] = max(frame+cadence.Frame(w.random.IntN(30)), 5) - 5
			w.deferred[barrier] = append(w.deferred[barrier], other)
			w.work[w.random.IntN(len(w.work))] += w.random.IntN(2)
		}
		systems = append(systems, system)
	}
	return systems
}

func workshopBarrier(which int) Barrier[*workshop] {
	return Barrier[*workshop]{
		Pending: func(w *workshop) bool { return len(w.deferred[which]) > 0 },
		Play: func(w *workshop) {
			for _, i := range w.deferred[which] {
				w.work[i]++
				w.log = append(w.log, fmt.Sprint("barrier", which))
			}
			w.deferred[which] = nil
		},
	}
}

func runEveryFrame(systems []System[*workshop], w *workshop, frames cadence.Frame) {
	for frame := range frames {
		for phase := range Cleanup + 1 {
			for _, s := range systems {
				due := s.Next != nil && s.Next(w) <= frame || s.Next == nil && frame%s.Interval == s.Offset
				if s.Phase == phase && due && (s.Needed == nil || s.Needed(w)) {
					s.Run(w, frame)
				}
			}
			if phase == Modification {
				workshopBarrier(0).Play(w)
			}
		}
		workshopBarrier(1).Play(w)
	}
}

func TestSleepingBetweenBeatsMatchesRunningEveryFrame(t *testing.T) {
	const beats = 40
	for seed := range uint64(200) {
		systems := randomSystems(rand.New(rand.NewPCG(seed, 0)))
		options := Options[*workshop]{ModificationBarrier: workshopBarrier(0), EndOfFrameBarrier: workshopBarrier(1)}
		s := build(t, options, systems...)
		var contexts sync.WaitGroup
		for stream := range uint64(3) {
			contexts.Go(func() {
				fresh := func() *workshop {
					return &workshop{random: rand.New(rand.NewPCG(seed, stream)), work: [6]int{1, 1}}
				}
				got, want := fresh(), fresh()
				for beat := s.NextDue(got, 0).Beat(); beat < beats; {
					beat = s.Run(got, beat.Start(), (beat + 1).Start()).Beat()
				}
				runEveryFrame(systems, want, beats*cadence.FramesPerBeat)
				if len(want.log) == 0 || !slices.Equal(got.log, want.log) {
					t.Errorf("seed %d:\n got %v\nwant %v", seed, got.log, want.log)
				}
			})
		}
		contexts.Wait()
	}
}

func BenchmarkBeatOfEightSystems(b *testing.B) {
	for _, needed := range []int{0, 1, 8} {
		var systems []System[int]
		for i := range 8 {
			systems = append(systems, System[int]{
				Name: fmt.Sprint(i), Interval: 16, Run: idle, Needed: func(needed int) bool { return i < needed },
			})
		}
		s := build(b, Options[int]{}, systems...)
		b.Run(fmt.Sprintf("needed=%d", needed), func(b *testing.B) {
			for b.Loop() {
				s.Run(needed, 16, 32)
			}
		})
	}
}
