// Bench measures Clearway against its targets for speed and memory.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/clearway-sim/clearway/bench/grid"
)

func main() {
	var town grid.Grid
	flag.IntVar(&town.Size, "size", 100, "junctions along a side of the grid")
	flag.IntVar(&town.Cars, "cars", 100_000, "cars on the grid")
	dir := flag.String("generate", "", "write the inputs into this `folder`")
	flag.Parse()
	if err := os.MkdirAll(*dir, 0o777); err != nil {
		log.Fatal(err)
	}
	if err := town.Model().Write(context.Background(), *dir); err != nil {
		log.Fatal(err)
	}
	if err := town.WriteScenario(*dir); err != nil {
		log.Fatal(err)
	}
}
