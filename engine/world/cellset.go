package world

import "math/bits"

// cellSet is a set of cells that lists its members in order, reading one word for each 4,096 cells that are absent.
type cellSet struct {
	words   []uint64 // A bit for each cell.
	summary []uint64 // A bit for each word that is not zero.
	any     bool
}

func newCellSet(cells int) cellSet {
	return cellSet{words: make([]uint64, cells/64+1), summary: make([]uint64, cells/4096+1)}
}

func (s *cellSet) add(cell int32) {
	word := uint32(cell) / 64
	if s.words[word] == 0 {
		s.summary[word/64] |= 1 << (word % 64)
		s.any = true
	}
	s.words[word] |= 1 << (uint32(cell) % 64)
}

// drain appends the members to list and empties the set.
func (s *cellSet) drain(list []int32) []int32 {
	for i, summary := range s.summary {
		if summary == 0 {
			continue
		}
		for ; summary != 0; summary &= summary - 1 {
			word := 64*i + bits.TrailingZeros64(summary)
			for members := s.words[word]; members != 0; members &= members - 1 {
				list = append(list, int32(64*word+bits.TrailingZeros64(members)))
			}
			s.words[word] = 0
		}
		s.summary[i] = 0
	}
	s.any = false
	return list
}
