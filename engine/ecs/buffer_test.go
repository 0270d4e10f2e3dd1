package ecs

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBufferBehavesLikeASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		var got Buffer[int]
		var want []int
		for step := range 20 {
			switch choice := random.IntN(10); {
			case choice == 0:
				got.Clear()
				want = nil
			case choice < 4 && len(want) > 0:
				i := random.IntN(len(want))
				got.Delete(i)
				want = slices.Delete(want, i, i+1)
			default:
				got.Append(step)
				want = append(want, step)
			}
			if !slices.Equal(got.Items(), want) || got.Len() != len(want) {
				t.Fatalf("got %v, want %v", got.Items(), want)
			}
		}
		if !panics(func() { got.Delete(len(want)) }) {
			t.Fatal("deleted past the end")
		}
	}
}

func TestAOneElementBufferAllocatesNothing(t *testing.T) {
	f := newFixture()
	s, entities := f.populate(1, f.list)
	buffer := f.list.Get(s, entities[0])
	for length, want := range []float64{0, 0, 1, 1, 1} {
		got := testing.AllocsPerRun(10, func() {
			*buffer = Buffer[padded]{}
			for range length {
				buffer.Append(padded{})
			}
		})
		if got != want {
			t.Errorf("%d elements: %v allocations, want %v", length, got, want)
		}
	}
}
