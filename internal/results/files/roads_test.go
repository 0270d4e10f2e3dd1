package files

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

func TestOnlyUsedRoadsAreWritten(t *testing.T) {
	line := []geo.Point{{Lon: 59e6, Lat: -1}, {Lon: 59000010}}
	roads := []findings.Road{
		{Way: 1, Line: line},
		{
			Way: 2, Name: "Quay", Line: line, Vehicles: 3, Walkers: 4,
			DelayVehH: 0.5, DelayCausedVehH: 6, LongestQueue: 7,
		},
		{Way: 3, Line: line, Walkers: 1},
	}
	var got strings.Builder
	for used := range len(roads) {
		got.Reset()
		must(t, writeRoads(&got, &findings.Findings{Roads: roads[:used+1]}))
		var collection struct{ Features []any }
		must(t, json.Unmarshal([]byte(got.String()), &collection))
		if len(collection.Features) != used {
			t.Errorf("got %d roads, want %d", len(collection.Features), used)
		}
	}
	const want = `{"type":"Feature","properties":{"way":2,"name":"Quay","vehicles":3,"walkers":4,"delay_veh_h":0.5,` +
		`"delay_caused_veh_h":6,"longest_queue":7},` +
		`"geometry":{"type":"LineString","coordinates":[[5.9,-0.0000001],[5.900001,0]]}}`
	if !strings.Contains(got.String(), want) {
		t.Errorf("got %s", got.String())
	}
}

func TestRoadsAreCreditedUnlessTheMapIsMadeUp(t *testing.T) {
	for madeUp, want := range map[bool]string{false: "© OpenStreetMap contributors, ODbL", true: ""} {
		var got strings.Builder
		must(t, writeRoads(&got, &findings.Findings{MadeUpMap: madeUp}))
		var collection struct{ Attribution string }
		must(t, json.Unmarshal([]byte(got.String()), &collection))
		if collection.Attribution != want {
			t.Errorf("got %q, want %q", collection.Attribution, want)
		}
	}
}
