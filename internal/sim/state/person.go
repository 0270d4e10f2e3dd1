package state

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/town"
)

// CitizenOf draws a person's age and gender. A household's first member is grown up.
// With the default household size, about 22% of people are under 18 and 18% elderly.
func (r *Run) CitizenOf(id town.PersonID, first bool) city.Citizen {
	const (
		elderlyFirst                  = 0.25
		child, teen, elderlyAmongRest = 0.25, 0.13, 0.13
	)
	citizen := city.Citizen{Age: city.Adult, Gender: city.Gender(r.Seed.Bits(uint32(id), draw.Gender) & 1)}
	switch share := r.Seed.Share(uint32(id), draw.Age); {
	case first && share < elderlyFirst, !first && share < elderlyAmongRest:
		citizen.Age = city.Elderly
	case first:
	case share < elderlyAmongRest+child:
		citizen.Age = city.Child
	case share < elderlyAmongRest+child+teen:
		citizen.Age = city.Teen
	}
	return citizen
}
