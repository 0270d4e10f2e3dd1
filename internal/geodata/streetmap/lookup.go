package streetmap

import (
	"cmp"
	"slices"
	"sort"

	"github.com/clearway-sim/clearway/internal/geo"
)

const landmarkEvery = 16

// listLandmarks notes the id of one node in landmarkEvery. Unlike the nodes, those stay in the cache.
func (s *store) listLandmarks() {
	s.landmarks = make([]int64, 0, len(s.nodes)/landmarkEvery+1)
	for i := 0; i < len(s.nodes); i += landmarkEvery {
		s.landmarks = append(s.landmarks, s.nodes[i].id)
	}
}

// findNode returns the index of a node. Ids are whole and unique, so a node lies no more places from the last one
// found than its id differs; and a way's nodes tend to have ids close together.
func (s *store) findNode(id int64) (int, bool) {
	low, high := 0, len(s.nodes)
	if s.lastFound < high {
		if last := s.nodes[s.lastFound].id; id >= last {
			low, high = s.lastFound, s.lastFound+1+int(min(uint64(id-last), uint64(high-s.lastFound-1)))
		} else {
			low, high = s.lastFound-int(min(uint64(last-id), uint64(s.lastFound))), s.lastFound
		}
	}
	if high-low > 2*landmarkEvery {
		next, _ := slices.BinarySearch(s.landmarks, id)
		low, high = max(0, next-1)*landmarkEvery, min(len(s.nodes), next*landmarkEvery+1)
	}
	i := low + sort.Search(high-low, func(i int) bool { return s.nodes[low+i].id >= id })
	s.lastFound = i
	return i, i < high && s.nodes[i].id == id
}

func (s *store) findWay(id int64) (storedWay, bool) {
	i, found := slices.BinarySearchFunc(s.ways, id, func(w storedWay, id int64) int { return cmp.Compare(w.id, id) })
	if !found {
		return storedWay{}, false
	}
	return s.ways[i], true
}

// runs returns the stretches of a line between its missing nodes, as indexes into nodes with no immediate repeats.
func (s *store) runs(line []int64) (runs [][]int32, missing int) {
	run := make([]int32, 0, len(line))
	finish := func() {
		if len(run) >= 2 {
			runs = append(runs, slices.Clip(run))
		}
		run = run[len(run):]
	}
	for _, id := range line {
		if i, found := s.findNode(id); !found {
			missing++
			finish()
		} else if len(run) == 0 || run[len(run)-1] != int32(i) {
			run = append(run, int32(i))
		}
	}
	finish()
	return runs, missing
}

func (s *store) points(run []int32) []geo.Point {
	points := make([]geo.Point, len(run))
	for i, node := range run {
		points[i] = s.nodes[node].at
	}
	return points
}
