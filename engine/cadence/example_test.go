package cadence_test

import (
	"fmt"
	"log"

	"github.com/clearway-sim/clearway/engine/cadence"
)

// A farm waters its four fields in turn, each of them twice a day.
func Example() {
	watering, err := cadence.PerDay(2, 4)
	if err != nil {
		log.Fatal(err)
	}
	for hour := 0.0; hour <= 12; hour += 3 {
		frame := cadence.CeilFrame(hour * 3600)
		fmt.Println(frame.Duration(), "frame", frame, "field", watering.Group(frame))
	}
	// Output:
	// 0s frame 0 field 0
	// 3h0m0s frame 32768 field 1
	// 6h0m0s frame 65536 field 2
	// 9h0m0s frame 98304 field 3
	// 12h0m0s frame 131072 field 0
}
