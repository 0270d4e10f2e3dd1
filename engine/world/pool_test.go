package world

import (
	"runtime"
	"slices"
	"sync"
	"testing"
)

func TestEveryChunkRunsOnceInEveryRound(t *testing.T) {
	var runs [40]int
	p := newPool(7, func(chunk int) {
		runs[chunk]++
		runtime.Gosched()
	})
	defer p.close()
	for round := range 3000 {
		n := 1 + round%len(runs)
		p.run(n)
		if slices.Min(runs[:n]) != 1 || slices.Max(runs[:]) != 1 {
			t.Fatalf("round %d of %d chunks: %v", round, n, runs)
		}
		clear(runs[:])
	}
}

func TestIdleWorkersParkAndWakeAgain(t *testing.T) {
	const threads = 3
	var together sync.WaitGroup
	p := newPool(threads, func(int) {
		together.Done()
		together.Wait() // Only ends if every thread takes a chunk.
	})
	defer p.close()
	for range 20 {
		for !p.lanes[1].parked.Load() || !p.lanes[2].parked.Load() {
			runtime.Gosched()
		}
		together.Add(threads)
		p.run(threads)
		if left := p.unfinished.Load(); left != 0 {
			t.Fatalf("%d chunks unfinished", left)
		}
	}
}
