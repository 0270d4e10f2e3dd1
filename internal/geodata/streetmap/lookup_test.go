package streetmap

import (
	"math"
	"slices"
	"testing"
)

func TestANodeIsFoundWhicheverWasSoughtBefore(t *testing.T) {
	ids := []int64{math.MinInt64, -9, -1, 0, 1, 2, 5, 6, 1 << 40, math.MaxInt64 - 1}
	s := newStore()
	for _, id := range ids {
		s.nodes = append(s.nodes, storedNode{record: record{id: id}})
	}
	sought := slices.Concat(ids, []int64{-2, 3, 4, 7, math.MaxInt64})
	for _, before := range sought {
		for _, id := range sought {
			s.findNode(before)
			got, found := s.findNode(id)
			if want := slices.Index(ids, id); found != (want >= 0) || (found && got != want) {
				t.Errorf("%d after %d: got %d, %v", id, before, got, found)
			}
		}
	}
}
