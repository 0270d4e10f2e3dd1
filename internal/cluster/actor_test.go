package cluster_test

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/cluster"
	"github.com/clearway-sim/clearway/internal/cluster/model"
	"github.com/clearway-sim/clearway/internal/sim"
)

// actor is a worker's model. Its beats take time, and it evicts cells at random.
type actor struct {
	stage *stage
	dice  *rand.Rand
	*model.Model
}

type shelf map[int][]byte

func (s shelf) Get(cell int) ([]byte, error) { return s[cell], nil }

func (s shelf) Put(cell int, state []byte) error {
	s[cell] = slices.Clone(state)
	return nil
}

func (a *actor) Start(setup []byte, share *sim.Share, from *checkpoint.Checkpoint) (cluster.Part, error) {
	a.Options.Shelf = shelf{}
	part, err := a.Model.Start(setup, share, from)
	if err != nil {
		return nil, err
	}
	return role{part.(*model.Part), a, share}, nil
}

type role struct {
	*model.Part
	actor *actor
	share *sim.Share
}

func (r role) StepBefore(beat cadence.Beat) (bool, error) {
	dice := r.actor.dice
	time.Sleep(r.actor.stage.beatTime(dice))
	cell := dice.IntN(len(r.share.Owners) - 1)
	if dice.Float64() < r.actor.stage.evicts && int(r.share.Owners[cell]) == r.share.Self {
		if err := r.Exercise.Sim.Retire(cell); err != nil {
			return false, err
		}
	}
	return r.Part.StepBefore(beat)
}
