package schedule_test

import (
	"fmt"
	"log"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/schedule"
)

// A bakery loads its oven on the beat while it has dough, and unloads it when a timer rings.
func Example() {
	type bakery struct {
		dough int
		timer cadence.Frame
	}
	shift, err := schedule.New(schedule.Options[*bakery]{},
		schedule.System[*bakery]{
			Name: "load", Phase: schedule.Simulation, Interval: 16,
			Needed: func(b *bakery) bool { return b.dough > 0 && b.timer == cadence.Never },
			Run: func(b *bakery, frame cadence.Frame) {
				b.dough, b.timer = b.dough-1, frame+100
				fmt.Println("in at", frame)
			},
		},
		schedule.System[*bakery]{
			Name: "unload", Phase: schedule.Input,
			Next: func(b *bakery) cadence.Frame { return b.timer },
			Run: func(b *bakery, frame cadence.Frame) {
				b.timer = cadence.Never
				fmt.Println("out at", frame)
			},
		})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("asleep until", shift.Run(&bakery{dough: 2, timer: cadence.Never}, 0, 128))
	// Output:
	// in at 0
	// out at 100
	// in at 112
	// asleep until 212
}
