package sim

import (
	"io"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/world"
	"github.com/clearway-sim/clearway/internal/sim/danger"
	"github.com/clearway-sim/clearway/internal/sim/depart"
	"github.com/clearway-sim/clearway/internal/sim/errands"
	"github.com/clearway-sim/clearway/internal/sim/fleet"
	"github.com/clearway-sim/clearway/internal/sim/populace"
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
	dangers    *danger.System
	errands    *errands.System
	departures depart.System
	vehicles   *fleet.System
	walkers    walking.System
	cars       *traffic.System

	// edition and bulletin are those of the atlas that the cell last saw.
	edition, bulletin int32
	outbox            *world.Outbox[state.Message]
	stopwatch         stopwatch
}

func (s *Sim) startCell(id int, beat cadence.Beat) world.Cell[state.Message] {
	if roads.CellID(id) == s.run.Dispatcher() {
		return s.office
	}
	c := &cell{sim: s}
	c.Cell = state.NewCell(s.run, roads.CellID(id), c)
	c.Now = tick.AtFrame(beat.Start())
	c.departures.Cell, c.walkers.Cell, c.cars = c.Cell, c.Cell, traffic.New(c.Cell)
	c.dangers, c.errands, c.vehicles = danger.New(c.Cell, c.strike), errands.New(c.Cell), fleet.New(c.Cell)
	return c
}

// firstDue returns when a cell starts, unless a message or an order that was waiting comes sooner.
func (s *Sim) firstDue(id int) cadence.Beat {
	if roads.CellID(id) == s.run.Dispatcher() {
		return cadence.Never
	}
	if cell := &s.run.Town.Cells[id]; len(cell.Vehicles)+len(cell.Streams) > 0 {
		return 0
	}
	first := populace.FirstNeeded(s.run, roads.CellID(id))
	return dueAt(first).Beat()
}

func (c *cell) strike(blow state.Blow) {
	c.cars.Strike(blow)
	c.vehicles.Strike(blow)
	c.walkers.Strike(blow)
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
	next := c.sim.schedule.Run(c, beat.Start(), beat.Start()+1)
	if len(c.Ledger.News) > 0 {
		c.sim.hasNews.Store(true)
	}
	return next.Beat()
}

func (c *cell) readAtlas() {
	if c.edition != c.Atlas.Edition {
		turnedBack := c.cars.TakeConditions()
		c.departures.Retry()
		c.vehicles.Retry()
		for i := range turnedBack {
			c.receive(&turnedBack[i])
		}
	}
	c.cars.Reconsider()
	c.edition, c.bulletin = c.Atlas.Edition, c.Atlas.Bulletin
}

// Send implements state.Post.
func (c *cell) Send(to roads.CellID, m state.Message) {
	switch {
	case to != c.ID:
		c.outbox.Send(int(to), m)
	case m.Kind == state.CarJoins:
		c.cars.Receive(&m)
	default:
		// The other systems keep pointers into a message, so it goes to the heap. The copy spares the common cases.
		local := m
		c.receive(&local)
	}
}

func (c *cell) receive(m *state.Message) {
	journey := m.Traveller.Journey
	switch m.Kind {
	case state.CarJoins, state.CarCrosses, state.PlaceFreed, state.ProbePasses:
		c.cars.Receive(m)
	case state.WalkerSetsOff, state.WalkerCrosses:
		c.walkers.Receive(m)
	case state.NoVehicleComes:
		c.departures.GoUnserved(m.Call.Request)
	case state.DriverStops, state.WalkerStops, state.JourneyEnds:
		switch {
		case journey == nil:
			c.departures.Stop(m)
		case journey.Vehicle != nil:
			c.vehicles.Receive(m)
		case m.Kind != state.JourneyEnds:
			c.errands.Stop(m)
		case m.Traveller.People > 0:
			populace.Run(c.Cell)
			c.errands.Arrive(m)
		}
	default:
		c.vehicles.Receive(m)
	}
}

// Encode implements world.Cell.
func (c *cell) Encode(w io.Writer) error {
	e := &c.sim.encoder
	e.Bytes = e.Bytes[:0]
	c.Cell.Encode(e)
	c.dangers.Encode(e)
	c.errands.Encode(e)
	c.departures.Encode(e)
	c.vehicles.Encode(e)
	c.cars.Encode(e)
	c.walkers.Encode(e)
	if _, err := w.Write(e.Bytes); err != nil {
		return err
	}
	return c.Store.Encode(w)
}
