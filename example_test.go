package clearway_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/clearway-sim/clearway"
)

// village has 125 people, two streets and one exit.
const village = "cmd/clearway/testdata/village/scenario.yaml"

// Load a town with a street closed, and step a run to its end.
func Example() {
	town, err := clearway.Load(context.Background(), village, "roads=[{street: Church Lane, close: true}]")
	if err != nil {
		log.Fatal(err)
	}
	run, err := town.Start(clearway.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer run.Close()
	for run.Step() {
	}
	summary, err := run.Summary()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.People.Safe, "safe,", summary.People.Trapped, "trapped")
	// Output: 60 safe, 65 trapped
}

func ExampleJob() {
	out, err := os.MkdirTemp("", "results")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(out) }()

	if _, err := (clearway.Job{Scenario: village, Out: out, People: true}).Do(context.Background()); err != nil {
		log.Fatal(err)
	}
	files, err := os.ReadDir(out)
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Name())
	}
	// Output:
	// people.csv
	// report.html
	// roads.geojson
	// summary.json
	// timeline.csv
	// timing.json
}
