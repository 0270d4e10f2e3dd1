package world

import (
	"fmt"
	"io"
	"testing"

	"github.com/clearway-sim/clearway/engine/cadence"
)

type parcel [8]uint64

type load struct{ cells, awake, multiplications, messages int }

type busyCell struct {
	load
	index int
	state uint64
}

func (c *busyCell) Step(beat cadence.Beat, inbox []*Message[parcel], outbox *Outbox[parcel]) cadence.Beat {
	state := c.state
	for _, m := range inbox {
		state += m.Body[0]
	}
	for range c.multiplications {
		state = state*6364136223846793005 + 1
	}
	for i := range c.messages {
		if to := c.index + i + 1; to < c.awake {
			outbox.Send(to, parcel{state})
		}
	}
	c.state = state
	return beat + 1
}

func (c *busyCell) Encode(w io.Writer) error {
	_, err := fmt.Fprint(w, c.state)
	return err
}

func BenchmarkBeat(b *testing.B) {
	for name, l := range map[string]load{
		"idle cells":       {900, 900, 0, 0},
		"four messages":    {900, 900, 0, 4},
		"light work":       {900, 900, 50, 0},
		"heavy work":       {900, 900, 600, 1},
		"ten of a million": {1_000_000, 10, 0, 0},
	} {
		for _, threads := range []int{1, 2, 16} {
			b.Run(fmt.Sprintf("%s/threads=%d", name, threads), func(b *testing.B) {
				w, err := New(Config[parcel]{
					Cells: l.cells, Threads: threads,
					Start: func(cell int, _ cadence.Beat) Cell[parcel] { return &busyCell{load: l, index: cell} },
				})
				must(b, err)
				defer w.Close()
				for cell := range l.awake {
					must(b, w.Wake(cell, 0))
				}
				for range 50 { // Start the cells and grow the outboxes.
					w.Step()
				}
				b.ReportAllocs()
				for b.Loop() {
					w.Step()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(l.awake), "ns/cell")
			})
		}
	}
}
