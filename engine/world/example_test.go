package world_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"log"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/world"
)

// A beacon lights ten beats after it sees a flame, and then the next one sees its flame.
type beacon struct {
	index    int
	lightsAt cadence.Beat
}

type flame struct{}

func (b *beacon) Step(beat cadence.Beat, inbox []*world.Message[flame], outbox *world.Outbox[flame]) cadence.Beat {
	if len(inbox) > 0 {
		b.lightsAt = beat + 10
		return b.lightsAt
	}
	if b.index < 2 {
		outbox.Send(b.index+1, flame{})
	}
	return cadence.Never
}

func (b *beacon) Encode(w io.Writer) error { return binary.Write(w, binary.LittleEndian, b.lightsAt) }

func Example() {
	hills, err := world.New(world.Config[flame]{
		Cells: 1000,
		Start: func(index int, _ cadence.Beat) world.Cell[flame] { return &beacon{index: index} },
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := hills.Post(0, flame{}); err != nil {
		log.Fatal(err)
	}
	defer hills.Close()
	for hills.Next() != cadence.Never {
		hills.SkipTo(hills.Next())
		hills.Step()
	}
	for index, cell := range hills.Started() {
		fmt.Println("beacon", index, "lit at beat", cell.(*beacon).lightsAt)
	}
	// Output:
	// beacon 0 lit at beat 10
	// beacon 1 lit at beat 21
	// beacon 2 lit at beat 32
}
