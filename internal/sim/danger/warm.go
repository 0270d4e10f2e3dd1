package danger

import "github.com/clearway-sim/clearway/internal/sim/state"

const warmBatch = 32

// warm reads the memory that an order will need for the next few buildings, and changes nothing. Taken a step at a time
// for all of them, their cache misses overlap.
//
//go:noinline
func (s *System) warm(first int) (sum int32) {
	var (
		sites      [warmBatch]*state.Site
		households [warmBatch]*state.Household
	)
	ids := s.Town.Cells[s.ID].Buildings[first:min(first+warmBatch, len(s.Buildings))]
	for i, id := range ids {
		sites[i], sum = s.Site.Get(s.Store, s.Buildings[first+i]), sum+int32(s.Town.Buildings[id].Zone)
	}
	for i, site := range sites[:len(ids)] {
		households[i] = s.Household.Get(s.Store, site.FirstHousehold)
	}
	for _, h := range households[:len(ids)] {
		if h != nil {
			sum += int32(h.Site) + int32(h.Response)
		}
	}
	return sum
}
