package town

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/clearway-sim/clearway/internal/collector"
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/households"
	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
	"github.com/clearway-sim/clearway/internal/geodata/vector"
	"github.com/clearway-sim/clearway/internal/parallel"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Load reads the files that a scenario names and builds its town. It reports as many problems as it can at once.
func Load(ctx context.Context, s *scenario.Scenario, grid roads.Grid) (*Town, error) {
	return LoadWith(ctx, s, grid, streetmap.Read)
}

// MapReader gives the map at a path. It may give the same one to many towns, since none of them changes it.
type MapReader func(ctx context.Context, path string) (*streetmap.Map, error)

// LoadWith is Load with another source of maps.
func LoadWith(ctx context.Context, s *scenario.Scenario, grid roads.Grid, readMap MapReader) (*Town, error) {
	defer collector.Loading()()
	// What the scenario leaves to its files is filled into a copy.
	own := *s
	own.Zones, own.Fleet, s = slices.Clone(s.Zones), slices.Clone(s.Fleet), &own
	b := &builder{Town: &Town{Scenario: s, Names: map[BuildingID]string{}}, grid: grid, readMap: readMap}
	// A later stage needs what the earlier ones made, so it runs only if they found nothing wrong.
	for _, stage := range []func(){
		func() { b.readFiles(ctx) },
		b.placePeople,
		b.addPlannedRoads,
		b.completePlaces,
		b.buildNetwork,
		b.attachBuildings,
	} {
		stage()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(b.problems) > 0 {
			return nil, errors.Join(b.problems...)
		}
	}
	b.Warnings = b.warnings.List()
	return b.Town, nil
}

type builder struct {
	*Town
	grid     roads.Grid
	readMap  MapReader
	problems []error
	warnings fault.Warnings

	listed                 *households.List
	zoneLayer, censusLayer *vector.Layer
	exitFile, shelterFile  *placeFile
	areaFiles              vector.AreaFiles
	// leftOut says, by folded name, why an exit or shelter of a file is not in the town.
	leftOut map[string]string
	// roadAreas matches the changes to roads that are being read, and groupAreas the population's Groups.
	roadAreas, groupAreas []geo.Region
	// onStreets counts the people placed where the map has no building.
	onStreets int
	// finder is nil unless there are exits or shelters to place.
	finder      *spotFinder
	streetHomes []func() homeIndex
	draft       *roads.Draft
	// streetMiddles is nil until it is needed.
	streetMiddles []geo.Point
	// byPriority lists the zones so that the first that holds a place governs it.
	byPriority []ZoneID
	zoneIndex  geo.RegionIndex
	// buildingStrikes wait here until their buildings have cells.
	buildingStrikes []Strike
}

func (b *builder) fail(err error) {
	if err != nil {
		b.problems = append(b.problems, err)
	}
}

func (b *builder) readFiles(ctx context.Context) {
	var mapErr, householdsErr error
	parallel.Do(func() { b.Map, mapErr = b.readMap(ctx, b.Scenario.Map.Path) }, func() {
		if file := b.Scenario.Population.Households; file != nil {
			b.listed, householdsErr = households.Read(*file)
		}
	})
	b.fail(mapErr)
	b.fail(householdsErr)
	if census := b.Scenario.Population.Census; census != nil {
		b.censusLayer = b.readLayer(census.Source)
	}
	if b.Map != nil {
		b.surveyMap()
	}
	b.readZones()
	b.readPlaceFiles()
	b.readHazards()
	for _, change := range b.Scenario.Roads {
		b.roadAreas = append(b.roadAreas, b.readAreaIfAny(change.Area))
	}
	for _, group := range b.Scenario.Population.Groups {
		b.groupAreas = append(b.groupAreas, b.readAreaIfAny(group.Area))
	}
}

func (b *builder) surveyMap() {
	b.warnings.Merge(b.Map.Warnings)
	middle := medianPoint(b.Map.Nodes)
	b.draft = &roads.Draft{Map: b.Map, Plane: geo.PlaneAt(middle)}
	b.extent = geo.BoxAround(func(yield func(geo.Point) bool) {
		yield(middle)
		for _, node := range b.Map.Nodes {
			yield(node.At)
		}
	})
}

// medianPoint finds the middle of a map from a sample of its nodes. A few far-off ones do not move it.
func medianPoint(nodes []streetmap.Node) geo.Point {
	const sample = 1000
	var lons, lats []int32
	for i := 0; i < len(nodes); i += len(nodes)/sample + 1 {
		lons, lats = append(lons, nodes[i].At.Lon), append(lats, nodes[i].At.Lat)
	}
	slices.Sort(lons)
	slices.Sort(lats)
	return geo.Point{Lon: lons[len(lons)/2], Lat: lats[len(lats)/2]}
}

func (b *builder) buildNetwork() {
	b.pinZoneEdges()
	b.pinHazardEdges()
	listed := b.pinListedDestinations()
	var ring []roads.PinID
	if b.Scenario.AutoExits {
		ring = b.pinExitRing()
	}
	net, pinned := b.draft.Cut()
	b.Net, b.locator = net, sync.OnceValue(net.Locator)
	// A shelter has one ledger, so all its entrances must be in one cell.
	var entrances [][]roads.JunctionID
	for _, place := range listed {
		destination := place.resolve(pinned)
		b.Destinations = append(b.Destinations, destination)
		if destination.IsShelter {
			entrances = append(entrances, slices.Concat(destination.Junctions[:]...))
		}
	}
	net.Divide(b.grid, b.Scenario.Traffic.WeatherSpeed, entrances)
	b.Cells = slices.Repeat([]Cell{{FirstStrike: tick.Never}}, len(net.Cells))
	for i, junctions := range entrances {
		if len(junctions) > 0 {
			b.Destinations[len(b.Scenario.Exits)+i].Cell = net.Junctions[junctions[0]].Cell
		}
	}
	for _, mode := range roads.Modes {
		b.turns[mode] = sync.OnceValue(func() *roads.Turns { return net.Turns(mode) })
	}
	b.zoneStreets()
	b.checkZonesTouchMap()
	b.checkHazardsTouchMap()
	// The measures come first, since they say which streets are flood-proof.
	measures := b.chooseMeasures()
	b.Plan = net.Plan(&b.Scenario.Traffic, append(measures, b.strikeStreets()...), b.chooseTimings(), &b.warnings)
	b.widen()
	if b.Scenario.AutoExits && len(b.problems) == 0 {
		b.findExits(junctionsOf(ring, pinned))
	}
	b.listSites()
}

// middles returns that of each street.
func (b *builder) middles() []geo.Point {
	if b.streetMiddles == nil {
		b.streetMiddles = make([]geo.Point, len(b.Net.Streets))
		parallel.Spans(len(b.streetMiddles), func(first, end int) {
			for s := first; s < end; s++ {
				b.streetMiddles[s] = b.Net.Streets[s].PointAt(0.5)
			}
		})
	}
	return b.streetMiddles
}

func (b *builder) widen() {
	b.widest = roads.Unclosed(roads.Widest(b.Plan.Start.Rules, b.Plan.Changes))
}

func junctionsOf(pins []roads.PinID, pinned []roads.JunctionID) []roads.JunctionID {
	var junctions []roads.JunctionID
	for _, pin := range pins {
		junctions = append(junctions, pinned[pin])
	}
	slices.Sort(junctions)
	return slices.Compact(junctions)
}
