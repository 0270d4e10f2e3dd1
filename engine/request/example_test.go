package request_test

import (
	"fmt"

	"github.com/clearway-sim/clearway/engine/request"
)

// A farm asks for a harvester less and less often, until word comes that one is free.
func Example() {
	const freeFrom = 9
	var backoff request.Backoff
	for visit := 0; ; visit++ {
		if visit == freeFrom {
			backoff.Skip()
		}
		if !backoff.Tick() {
			continue
		}
		if visit >= freeFrom {
			fmt.Println("visit", visit, "finds one")
			return
		}
		backoff.Fail()
		fmt.Println("visit", visit, "finds none, cooldown", backoff.Cooldown)
	}
	// Output:
	// visit 0 finds none, cooldown 1
	// visit 2 finds none, cooldown 3
	// visit 6 finds none, cooldown 7
	// visit 9 finds one
}
