package town

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Service is a kind of help that can be called.
type Service uint8

// The services.
const (
	// Evacuation is by bus or van.
	Evacuation Service = iota
	Healthcare
	Maintenance
	// Services is their number. Those of mods follow.
	Services
)

// VehicleID indexes Town.Fleet.
type VehicleID int32

// Vehicle is one of the fleet.
type Vehicle struct {
	Kind scenario.VehicleKind
	// Title is set for one of a mod's service, whose Kind says only how it is drawn.
	Title string
	// Number counts those of its kind from 1.
	Number, Seats              int
	Service                    Service
	Base                       roads.Doorstep
	Ready, Board, Alight, Work tick.Tick
}

// Stream is background traffic between two points.
type Stream struct {
	From, To       roads.Doorstep
	Headway, Until tick.Tick
}

func (a *attacher) station(squad scenario.Squad) {
	v := Vehicle{
		Kind: squad.Kind, Seats: squad.Seats, Ready: tick.FromSeconds(squad.ReadyS), Work: tick.FromSeconds(squad.WorkS),
		Board: tick.FromSeconds(squad.BoardS), Alight: tick.FromSeconds(squad.AlightS),
		Service: [...]Service{scenario.Ambulance: Healthcare, scenario.RoadCrew: Maintenance}[squad.Kind],
		Base:    a.roadNear(squad.Base, squad.BasePlace, "the "+squad.Kind.String()+" base"),
	}
	if v.Base == roads.NoDoorstep {
		return
	}
	isFirstToCarry := v.Service != Maintenance && !a.Offers[Evacuation] && !a.Offers[Healthcare]
	if sites := a.Sites[roads.Car]; isFirstToCarry && len(sites.Exits)+len(sites.Shelters) == 0 {
		a.fail(squad.Place.Errorf("the fleet has nowhere to take anyone: no exit or shelter can be reached by road").
			Fix("add one, or give a shelter the mode car"))
	}
	for _, other := range slices.Backward(a.Fleet) {
		if other.Kind == v.Kind && other.Title == "" {
			v.Number = other.Number
			break
		}
	}
	a.Offers[v.Service] = true
	cell := &a.Cells[a.Net.CellOf(v.Base)]
	for range squad.Count {
		v.Number++
		cell.Vehicles, a.Fleet = append(cell.Vehicles, VehicleID(len(a.Fleet))), append(a.Fleet, v)
	}
}

func (a *attacher) layStreams() {
	for _, background := range a.Scenario.Traffic.Background {
		stream := Stream{
			From:    a.roadNear(background.From, background.Place, "the start of the background traffic"),
			To:      a.roadNear(background.To, background.Place, "the end of the background traffic"),
			Headway: max(1, tick.FromSeconds(3600/background.VehH)), Until: tick.FromSeconds(background.UntilS),
		}
		if stream.From == roads.NoDoorstep || stream.To == roads.NoDoorstep {
			continue
		}
		if !a.Turns(roads.Car).Connects(a.Net, stream.From, stream.To, a.widest) {
			a.fail(background.Place.Errorf("no road leads from %v to %v", background.From, background.To).
				Fix("on a divided road, put both points on the carriageway that is meant"))
		}
		cell := &a.Cells[a.Net.CellOf(stream.From)]
		cell.Streams = append(cell.Streams, stream)
	}
}

// roadNear finds the road that a point means. It prefers one that leads to safety over a yard that is a little nearer.
func (a *attacher) roadNear(p geo.Point, place fault.Place, what string) roads.Doorstep {
	doorstep := a.anywhere().Nearest(p, AttachWithinM, func(s roads.StreetID) bool {
		return a.leadsOut[roads.Car][s] && a.Net.Streets[s].Way.Car == streetmap.Public
	})
	if doorstep == roads.NoDoorstep {
		isDriven := func(s roads.StreetID) bool { return a.Net.Streets[s].IsDriven() }
		doorstep = a.anywhere().Nearest(p, farthestFromRoadM, isDriven)
	}
	if doorstep == roads.NoDoorstep {
		a.fail(a.cureFarPoint(place.Errorf("%s at %v is over 1 km from any road", what, p), p))
	}
	return doorstep
}

// HasErrands reports whether there are trips that have nothing to do with the evacuation.
func (t *Town) HasErrands() bool {
	return t.Scenario.DailyLife || len(t.Scenario.Traffic.Background) > 0
}
