package sim

import (
	"io"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/world"
	"github.com/clearway-sim/clearway/internal/sim/depart"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/sim/traffic"
	"github.com/clearway-sim/clearway/internal/sim/walking"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// cell joins one cell's shared state to the state that each system keeps to itself.
type cell struct {
	*state.Cell
	sim        *Sim
	departures depart.System
	walkers    walking.System
	cars       *traffic.System

	// edition and bulletin are those of the atlas that the cell last saw.
	edition, bulletin int32
	outbox            *world.Outbox[state.Message]
	stopwatch         stopwatch
}

func (s *Sim) startCell(id int, _ cadence.Beat) world.Cell[state.Message] {
	c := &cell{sim: s}
	c.Cell = state.NewCell(s.run, roads.CellID(id), c)
	c.departures.Cell, c.walkers.Cell, c.cars = c.Cell, c.Cell, traffic.New(c.Cell)
	return c
}

// Step implements world.Cell.
func (c *cell) Step(
	beat cadence.Beat, inbox []*world.Message[state.Message], outbox *world.Outbox[state.Message],
) cadence.Beat {
	c.outbox = outbox
	c.Now = tick.AtFrame(beat.Start())
	c.End = min(c.Now+tick.PerBeat, c.Duration+1)
	// Mail comes first, so that a car sent to a driveway just before its road closed is turned back with the rest.
	for _, m := range inbox {
		c.receive(&m.Body)
	}
	c.readAtlas()
	next := c.sim.schedule.Run(c, beat.Start(), beat.Start()+1)
	if len(c.Ledger.Closing) > 0 {
		c.sim.shelterClosed.Store(true)
	}
	return next.Beat()
}

func (c *cell) readAtlas() {
	if c.bulletin == c.Atlas.Bulletin {
		return
	}
	if c.edition != c.Atlas.Edition {
		turnedBack := c.cars.TakeConditions()
		c.departures.Retry()
		for i := range turnedBack {
			c.receive(&turnedBack[i])
		}
	}
	c.cars.Reconsider()
	c.edition, c.bulletin = c.Atlas.Edition, c.Atlas.Bulletin
}

// Send implements state.Post.
func (c *cell) Send(to roads.CellID, m state.Message) {
	if to == c.ID {
		c.receive(&m)
	} else {
		c.outbox.Send(int(to), m)
	}
}

func (c *cell) receive(m *state.Message) {
	switch m.Kind {
	case state.WalkerSetsOff, state.WalkerCrosses:
		c.walkers.Receive(m)
	case state.DriverStops, state.WalkerStops:
		c.departures.Stop(m)
	default:
		c.cars.Receive(m)
	}
}

// Encode implements world.Cell.
func (c *cell) Encode(w io.Writer) error {
	e := &c.sim.encoder
	e.Bytes = e.Bytes[:0]
	c.Cell.Encode(e)
	c.departures.Encode(e)
	c.cars.Encode(e)
	c.walkers.Encode(e)
	if _, err := w.Write(e.Bytes); err != nil {
		return err
	}
	return c.Store.Encode(w)
}
