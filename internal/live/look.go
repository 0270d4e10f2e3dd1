package live

import (
	"context"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/internal/live/view"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Status is the clock and the counters.
type Status struct {
	Frame         cadence.Frame   `json:"frame"`
	TimeS         float64         `json:"time_s"`
	Paused        bool            `json:"paused"`
	Speed         float64         `json:"speed"`
	AchievedSpeed float64         `json:"achieved_speed"`
	Behind        bool            `json:"behind"`
	Seeking       bool            `json:"seeking"`
	Over          bool            `json:"over"`
	TimedOut      bool            `json:"timed_out"`
	Revision      int             `json:"revision"`
	Clients       int             `json:"clients"`
	Problem       string          `json:"problem,omitempty"`
	People        findings.People `json:"people"`
}

// seen is what the city last saw of its simulation.
type seen struct {
	// counts holds for the simulation's beat, if isCounted.
	isCounted bool
	beat      cadence.Beat
	counts    sim.Counts
	// revision rises when the town or the turnout changes.
	revision int
	town     *town.Town
	turnout  sim.Turnout
	problem  string
	extents  *view.Extents
}

func (s *seen) forget() { s.isCounted, s.town = false, nil }

// Scene is the city at one moment. Nothing in it changes later.
type Scene struct {
	Sight
	Status Status
	Town   *town.Town
	// Extents is set if there were cameras.
	Extents *view.Extents
	Now     tick.Tick
}

// Look answers a query. It passes over any person, vehicle or building that the town does not have.
func (c *City) Look(ctx context.Context, query Query) (*Scene, error) {
	// Callers take turns, so that no number of them puts more than one look ahead of a command or a picture.
	if !query.IsStream {
		select {
		case c.looking <- struct{}{}:
			defer func() { <-c.looking }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return ask(ctx, c, func() (*Scene, error) { return c.look(query) })
}

func (c *City) look(query Query) (*Scene, error) {
	t, s := c.sim.Town(), &c.seen
	if t != s.town {
		s.revision, s.town, s.extents = s.revision+1, t, nil
	}
	if len(query.Cameras) > 0 {
		if s.extents == nil {
			s.extents = view.ExtentsOf(t)
		}
		query.Cells = s.extents.CellsIn(query.Cameras)
	}
	query.Now = tick.AtFrame(c.frame.Beat().Start())
	query.Search = sim.Search{
		People: within(query.People, t.People), Vehicles: within(query.Vehicles, len(t.Fleet)),
		Buildings: within(query.Buildings, len(t.Buildings)),
	}
	sight, err := c.sim.Look(c.ctx, query)
	if err := c.check(err); err != nil {
		return nil, err
	}
	if !slices.Equal(sight.Turnout.Orders, s.turnout.Orders) || !slices.Equal(sight.Turnout.Littered, s.turnout.Littered) {
		s.revision, s.turnout = s.revision+1, sight.Turnout
	}
	s.isCounted, s.beat, s.counts, s.problem = true, c.progress.Beat, sight.Counts, sight.Problem
	return &Scene{sight, c.countedStatus(), t, s.extents, query.Now}, nil
}

func within[ID ~int32 | ~uint32](ids []ID, count int) []ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id ID) bool { return id < 0 || int64(id) >= int64(count) })
}

// Status returns it as it is now. It does not wait for a rewind.
func (c *City) Status(ctx context.Context) (Status, error) {
	if status, isBusy := c.Busy(); isBusy {
		return status, nil
	}
	return ask(ctx, c, c.status)
}

// Busy returns the status while a rewind keeps the city from answering anything else.
func (c *City) Busy() (Status, bool) {
	if status := c.busy.Load(); status != nil {
		return *status, true
	}
	return Status{}, false
}

func (c *City) status() (Status, error) {
	if !c.seen.isCounted || c.seen.beat != c.progress.Beat {
		if _, err := c.look(Query{}); err != nil {
			return Status{}, err
		}
	}
	return c.countedStatus(), nil
}

func (c *City) countedStatus() Status {
	s := Status{
		Frame: c.frame, TimeS: c.frame.Seconds(), Paused: c.paused, Speed: c.pace.speed, Seeking: c.step != nil,
		Over: c.progress.Over, TimedOut: c.progress.TimedOut, Revision: c.seen.revision, Clients: int(c.clients.Load()),
		People: view.PeopleOf(c.seen.town, c.seen.counts),
	}
	if c.isRunning() {
		s.AchievedSpeed, s.Behind = c.pace.achieved()
	}
	var problems []string
	for _, problem := range [...]*string{c.scribe.noteProblem.Load(), c.scribe.saveProblem.Load(), &c.seen.problem} {
		if problem != nil && *problem != "" {
			problems = append(problems, *problem)
		}
	}
	s.Problem = strings.Join(problems, "; ")
	return s
}
