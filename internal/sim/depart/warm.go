package depart

import (
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const warmBatch = 8

// warm reads the memory that the next few households to leave will need, and changes nothing. Taken a step at a time
// for all of them, their cache misses overlap.
func (s *System) warm(first int) {
	var (
		households [warmBatch]*state.Household
		members    [warmBatch]*state.Member
		streets    [warmBatch]roads.StreetID
		sum        int32
	)
	count := min(warmBatch, len(s.Households)-first)
	for i := range count {
		households[i] = s.HouseholdAt(int32(first + i))
	}
	for i, h := range households[:count] {
		if h.Place != town.NoBuilding {
			streets[i] = max(0, s.Town.Buildings[h.Place].Doorsteps[roads.Car].Street)
		}
	}
	for i, h := range households[:count] {
		members[i] = s.Member.Get(s.Store, h.FirstMember)
	}
	for i, street := range streets[:count] {
		if members[i] != nil {
			sum += int32(members[i].Next)
		}
		sum += s.Net.Streets[street].LengthCm
	}
	s.warmth = sum
}
