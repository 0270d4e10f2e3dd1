// Bench measures Clearway against its targets for speed and memory, and prints the figures as Markdown.
//
//	go run ./bench                      # every case, at full size
//	go run ./bench -size 30 -cars 9000  # a smaller grid
//	go run ./bench -generate DIR        # only the inputs, in a folder for each case
//
// It exits with 1 if a target is missed, and with 2 if it could not measure. To add a case, write a case_NAME.go and
// list it in cases.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/clearway-sim/clearway/bench/grid"
	"github.com/clearway-sim/clearway/bench/meter"
)

// benchCase is one comparison. Both functions are given the case's own folder.
type benchCase struct {
	name     string
	generate func(ctx context.Context, s settings, dir string) error
	measure  func(ctx context.Context, s settings, dir string) (table, error)
}

var cases = []benchCase{gridCase}

type settings struct {
	repeats int
	grid    grid.Grid
	// clearway is the path of the program under test.
	clearway string
}

var errMissed = errors.New("a target was missed")

func main() {
	meter.ServeIfAsked()
	log.SetFlags(0)
	log.SetPrefix("bench: ")

	var s settings
	flag.IntVar(&s.repeats, "repeats", 3, "measure each program `N` times")
	flag.IntVar(&s.grid.Size, "size", 100, "put `N` junctions along each side of the grid")
	flag.IntVar(&s.grid.Cars, "cars", 100_000, "put `N` cars on the grid")
	inputs := flag.String("generate", "", "write the inputs into this `folder`, and measure nothing")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; see -help", flag.Arg(0))
	case s.repeats < 1 || s.grid.Cars < 1 || s.grid.Size < 3:
		err = errors.New("-repeats and -cars must be at least 1, and -size at least 3")
	case *inputs != "":
		err = generateAll(ctx, s, *inputs)
	default:
		err = measureAll(ctx, s)
	}
	stop()
	if err != nil {
		log.Print(err)
		if errors.Is(err, errMissed) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func generateAll(ctx context.Context, s settings, root string) error {
	for _, c := range cases {
		dir := filepath.Join(root, c.name)
		log.Printf("%s: writing the inputs", c.name)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		if err := c.generate(ctx, s, dir); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

func measureAll(ctx context.Context, s settings) error {
	root, err := os.MkdirTemp("", "clearway-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(root) }()
	if err := generateAll(ctx, s, root); err != nil {
		return err
	}
	if s.clearway, err = buildClearway(ctx, root); err != nil {
		return err
	}
	var verdict error
	for _, c := range cases {
		log.Printf("%s: measuring", c.name)
		figures, err := c.measure(ctx, s, filepath.Join(root, c.name))
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Println(figures.markdown())
		if figures.missed {
			verdict = errMissed
		}
	}
	fmt.Printf("Costs are medians of %d. Measured on %s.\n", s.repeats, hardware())
	return verdict
}
