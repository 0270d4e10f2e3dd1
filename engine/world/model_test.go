package world

import (
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clearway-sim/clearway/engine/cadence"
)

// gossip is a cell whose every action depends on everything it has been told, in order.
type gossip struct {
	state uint64
	cells int
}

func newGossip(cell, cells int, beat cadence.Beat) *gossip {
	return &gossip{state: uint64(cell)<<32 | uint64(beat), cells: cells}
}

func (g *gossip) mix(n uint64) uint64 {
	g.state = (g.state ^ g.state>>29 ^ n + 1) * 0x9e3779b97f4a7c15
	return g.state >> 33
}

func (g *gossip) Step(beat cadence.Beat, inbox []*Message[uint64], outbox *Outbox[uint64]) cadence.Beat {
	for _, m := range inbox {
		g.mix(m.Body + uint64(m.From)<<20 + uint64(m.To))
	}
	for range max(0, int(g.mix(uint64(beat))%6)-3) {
		outbox.Send(int(g.mix(1))%g.cells, g.state)
	}
	return [...]cadence.Beat{0, beat + 1, beat + 2, beat + 25, beat + 60, 150, cadence.Never}[g.mix(2)%7]
}

func (g *gossip) Encode(w io.Writer) error { return binary.Write(w, binary.LittleEndian, g.state) }

// naive looks at every cell on every beat.
type naive struct {
	cells []*gossip
	due   []cadence.Beat
	wakes map[entry]bool
	mail  []Message[uint64]
}

func (n *naive) step(beat cadence.Beat) (stepped int) {
	outbox := Outbox[uint64]{cells: int32(len(n.cells))}
	inboxes := map[int32][]*Message[uint64]{}
	for _, m := range n.mail {
		inboxes[m.To] = append(inboxes[m.To], &m)
	}
	for cell := range int32(len(n.cells)) {
		if n.due[cell] > beat && inboxes[cell] == nil && !n.wakes[entryOf(cell, beat)] {
			continue
		}
		if n.cells[cell] == nil {
			n.cells[cell] = newGossip(int(cell), len(n.cells), beat)
		}
		outbox.sender = cell
		n.due[cell] = n.cells[cell].Step(beat, inboxes[cell], &outbox)
		stepped++
	}
	n.mail = outbox.messages
	return stepped
}

// runBesideNaive returns the world's hash at every tenth beat.
func runBesideNaive(t *testing.T, seed uint64, cells, threads int) (hashes []uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	model := naive{cells: make([]*gossip, cells), wakes: map[entry]bool{}}
	for range cells {
		model.due = append(model.due, [...]cadence.Beat{cadence.Beat(random.IntN(90)), cadence.Never}[random.IntN(2)])
	}
	w := open(t, Config[uint64]{
		Cells: cells, Threads: threads, FirstDue: func(cell int) cadence.Beat { return model.due[cell] },
		Start: func(cell int, beat cadence.Beat) Cell[uint64] { return newGossip(cell, cells, beat) },
	})
	defer w.Close()
	for beat := range cadence.Beat(200) {
		if reached := w.SkipTo(beat); reached != beat {
			t.Fatalf("seed %d: reached beat %d, want %d", seed, reached, beat)
		}
		switch cell := random.IntN(cells); random.IntN(10) {
		case 0:
			must(t, w.Post(cell, seed))
			model.mail = append(model.mail, Message[uint64]{Outside, int32(cell), seed})
		case 1:
			at := max(beat+cadence.Beat(random.IntN(30)), 5) - 5
			must(t, w.Wake(cell, at))
			model.wakes[entryOf(int32(cell), max(at, beat))] = true
		case 2:
			w.inlineBelow = 1<<62 - w.inlineBelow // Switch between shared and inline beats.
		}
		if beat%10 == 0 {
			hashes = append(hashes, hash(t, w))
		}
		want := model.step(beat)
		if busy := w.Next() == beat; busy != (want > 0) || busy && w.Step() != want {
			t.Fatalf("seed %d, %d threads: beat %d should step %d cells", seed, threads, beat, want)
		}
	}
	for cell, want := range model.cells {
		if got, started := w.Cell(cell).(*gossip); started != (want != nil) || started && *got != *want {
			t.Fatalf("seed %d, %d threads: cell %d is %v, want %v", seed, threads, cell, got, want)
		}
	}
	return hashes
}

func TestAnyNumberOfThreadsMatchesANaiveWorldAndHashesAlike(t *testing.T) {
	for seed, cells := range []int{1, 2, 3, 5, 9, 17, 40, 63, 64, 65, 130, 300, 900, 4200} {
		want := runBesideNaive(t, uint64(seed), cells, 1)
		for _, threads := range []int{2, 7} {
			if got := runBesideNaive(t, uint64(seed), cells, threads); !slices.Equal(got, want) {
				t.Errorf("seed %d: %d threads hash differently from one", seed, threads)
			}
		}
	}
}
