package exercise_test

import (
	"flag"
	"testing"
	"time"

	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/engine/mod"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/expect"
	"github.com/clearway-sim/clearway/internal/mods"
)

// A failure in this file means that users' checkpoints no longer open.
// See "Changing the format" in docs/checkpoints.md.

var update = flag.Bool("update", false, "write the checkpoints in testdata/v1 afresh")

func TestAVersion1CheckpointOpensAndFinishes(t *testing.T) {
	source := load(t)
	if *update {
		expect.NoError(t, checkpoint.WriteFile(fixture+"checkpoint", expect.Must(underWay(t, source).Checkpoint())))
	}
	saved, err := checkpoint.ReadFile(fixture + "checkpoint")
	expect.NoError(t, err)
	e, err := source.Resume(onThreads(2), saved)
	expect.NoError(t, err)
	defer e.Close()
	before := census(e)
	if p, buses := before.People, before.Rescue.Vehicles; p.Moving == 0 || p.Waiting == 0 || before.Harm.Caught == 0 ||
		len(buses) != 3 || buses[2].Km == 0 {
		t.Errorf("too little is under way: %+v, %d caught, %+v", p, before.Harm.Caught, buses)
	}
	after := finish(t, e)
	if p := after.People; p.Total != 520 || p.Safe+p.Trapped+p.Casualties != 520 || p.Safe < 450 ||
		after.Rescue.BusLoads <= before.Rescue.BusLoads || len(e.Given()) != 4 {
		t.Errorf("it ends with %+v, %+v and %d commands", p, after.Rescue, len(e.Given()))
	}
}

type asked struct{}

// visitor has a van call at each building in danger, so that a mod has a component, a counter and requests to save.
var visitor = city.Mod{Manifest: mod.Manifest{ID: "visitor", Version: "1"}, Init: func(l city.Loader) error {
	tag, calls := ecs.Must(ecs.Register[asked](l.Registry(), "visitor.asked")), l.AddCounter("calls")
	fresh := ecs.NewQuery(l.Components().InDanger).Without(tag)
	service := l.AddService(city.Service{
		Name: "van", Vehicles: 1, Base: "east",
		OnArrival: func(c city.Cell, _ ecs.Entity) (time.Duration, error) {
			c.Count(calls, 1)
			return 5 * time.Minute, nil
		},
	})
	l.AddSystem(city.System{
		Name: "ask", Needed: func(c city.Cell) bool { return fresh.Any(c.Store()) },
		Run: func(c city.Cell) error {
			for table := range fresh.Tables(c.Store()) {
				for row := range table.Len() {
					c.Request(service, table.Entity(row))
					tag.AddLater(c.Later(), table.Entity(row), asked{})
				}
			}
			return nil
		},
	})
	return nil
}}

func TestAVersion1CheckpointWithErrandsAndAModOpensAndFinishes(t *testing.T) {
	source := expect.Must(exercise.Load(t.Context(), fixture+"day/scenario.yaml", nil))
	options := func() exercise.Options {
		with := onThreads(1)
		with.Mods = expect.Must(mods.Load(mods.Config{Go: []city.Mod{visitor}}))
		return with
	}
	if *update {
		e := expect.Must(source.Start(options()))
		defer e.Close()
		expect.NoError(t, e.CatchUp(t.Context(), commandlog.BeatAt(1000)))
		expect.NoError(t, checkpoint.WriteFile(fixture+"day/checkpoint", expect.Must(e.Checkpoint())))
	}
	saved, err := checkpoint.ReadFile(fixture + "day/checkpoint")
	expect.NoError(t, err)
	e, err := source.Resume(options(), saved)
	expect.NoError(t, err)
	defer e.Close()
	before := census(e)
	if p := before.People; p.Moving == 0 || p.Waiting == 0 || p.Stayed == 0 || before.Mods[0].Counts["calls"] != 1 {
		t.Errorf("too little is under way: %+v, %+v", p, before.Mods)
	}
	after := finish(t, e)
	if p := after.People; p.Total != 180 || p.Safe != p.Evacuees || p.Safe <= before.People.Safe ||
		after.Mods[0].Counts["calls"] != 3 || after.Traffic.OtherCars <= before.Traffic.OtherCars {
		t.Errorf("it ends with %+v, %+v and %+v", p, after.Mods, after.Traffic)
	}
}
