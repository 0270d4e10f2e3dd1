package sim_test

import (
	"fmt"
	"testing"
)

// twoWays has a direct road of 2 km, whose second half it returns, and a detour of 3 km from halfway.
func twoWays(s *sketch, tags string) (first, direct int64) {
	first, direct = s.Road("", 0, 0, 1000, 0), s.Road(tags, 1000, 0, 1500, 0, 2000, 0)
	s.Road("", 1000, 0, 1000, 500, 2000, 500, 2000, 0)
	return first, direct
}

const eastExit = "exits: [{at: @(2000, 0)}]\n"

func TestCarsKeepToTheRulesOfTheRoad(t *testing.T) {
	for _, c := range []struct {
		name, tags, gate, roads string
		ban                     bool
		km                      float64
	}{
		{name: "open", km: 2},
		{name: "one way against them", tags: "oneway=-1", km: 3},
		{name: "one way turned by contraflow", tags: "oneway=-1", roads: "contraflow: forward", km: 2},
		{name: "contraflow against them", roads: "contraflow: backward", km: 3},
		{name: "private", tags: "access=private", km: 3},
		{name: "private but opened", tags: "access=private", roads: "open: true", km: 2},
		{name: "gated", gate: "barrier=gate", km: 3},
		{name: "gated but opened", gate: "barrier=gate", roads: "open: true", km: 2},
		{name: "banned turn", ban: true, km: 3},
		{name: "closed as they drive", roads: "close: true, from: 120s", km: 3},
		{name: "closed behind them", roads: "close: true, from: 170s", km: 2},
		{name: "open again in time", roads: "close: true, until: 120s", km: 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			everywhere(t, func(t *testing.T, s *sketch) {
				first, direct := twoWays(s, c.tags)
				s.Node(1500, 0, c.gate)
				if c.ban {
					s.Ban(first, 1000, 0, direct)
				}
				s.Homes(0, 0, "cars=1 depart=100")
				text := eastExit
				if c.roads != "" {
					text += fmt.Sprintf("roads: [{way: %d, %s}]", direct, c.roads)
				}
				near(t, "the distance", finish(t, s.Town(text)).Traffic.VehicleKm, c.km, 0.01)
			})
		})
	}
}

func TestDriversWhoHearOfDelaysTakeTheDetour(t *testing.T) {
	everywhere(t, func(t *testing.T, s *sketch) {
		s.Road("", 0, 0, 1000, 0)
		s.Road("", 1000, 0, 1800, 0)
		neck := s.Road("", 1800, 0, 2000, 0)
		s.Road("", 1000, 0, 1000, 500, 2000, 500, 2000, 0)
		s.Homes(0, 0, "households=1000 cars=1 depart=100")
		lastS := func(share float64) float64 {
			return finish(t, s.Town(eastExit+fmt.Sprintf(`roads: [{way: %d, capacity: 360}]
traffic: {lane_capacity: 1800, capacity_drop: 0, reroute: %g}`, neck, share))).LastSafeS
		}
		near(t, "the time with no rerouting", lastS(0), 200+999*10, 2)
		if got := lastS(1); got > 3600 || got < 2000 {
			t.Errorf("with rerouting it takes %.0f s; the first road alone needs 2000", got)
		}
	})
}

func TestWithTheOnlyRoadClosed(t *testing.T) {
	for _, c := range []struct {
		name, roads, reason string
		safeS               float64
		abandoned           int
	}{
		{"people wait for it to reopen", "close: true, until: 30m", "", 1800 + 100, 0},
		{"they are waiting if the run ends first", "close: true, until: 9h", "awaiting-reopening", -1, 0},
		{"they are trapped if it never will", "close: true", "roads-closed", -1, 0},
		{"they walk if only cars are barred", "close: [car]", "", 100 + 2000, 0},
		{"a driver on the way leaves the car and walks", "close: [car], from: 120s", "", 150 + 1000, 1},
		{"unless it reopens soon", "close: [car], from: 120s, until: 400s", "", 400 + 50, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			everywhere(t, func(t *testing.T, s *sketch) {
				s.Road("", 0, 0, 1000, 0)
				bridge := s.Road("", 1000, 0, 2000, 0)
				s.Homes(0, 0, "people=2 cars=1 depart=100")
				o := finish(t, s.Town(eastExit+atOnce+fmt.Sprintf("duration: 8h\nroads: [{way: %d, %s}]", bridge, c.roads)))
				near(t, "the arrival", o.people[1].SafeS, c.safeS, 6)
				equal(t, "the reason", o.people[1].Reason, c.reason)
				equal(t, "the cars left", o.Traffic.Abandoned, c.abandoned)
			})
		})
	}
}

func TestAFullShelterSendsPeopleOnOrLeavesThemTrapped(t *testing.T) {
	everywhere(t, func(t *testing.T, s *sketch) {
		s.Road("", 0, 0, 1000, 0, 2000, 0)
		s.Homes(0, 0, "households=30 people=3 cars=1")
		s.Homes(0, 0, "households=10 people=3 cars=0")
		const shelter = "shelters: [{name: hall, at: @(1000, 0), capacity: 50}]\nresponse: {to_shelter: 1}\n"
		o := finish(t, s.Town(shelter+"exits: [{name: east, at: @(2000, 0)}]"))
		equal(t, "those sheltered", o.at("hall"), 48)
		equal(t, "those who went on", o.at("east"), 72)
		equal(t, "those with nowhere to go", finish(t, s.Town(shelter+"exits: []")).byReason("shelters-full"), 72)
	})
}

func TestWalkersTakePathsAndIgnoreOneWaysButKeepOffMotorways(t *testing.T) {
	everywhere(t, func(t *testing.T, s *sketch) {
		s.Road("oneway=-1", 0, 0, 1000, 0)
		s.Road("highway=motorway", 1000, 0, 2000, 0)
		s.Way("highway=steps", 1000, 0, 1000, 300, 2000, 300, 2000, 0)
		s.Homes(0, 0, "cars=0 depart=100")
		near(t, "the arrival", finish(t, s.Town(eastExit+atOnce)).LastSafeS, 100+2600, 2)
	})
}

func TestAnEstatesOwnResidentsPassItsGate(t *testing.T) {
	everywhere(t, func(t *testing.T, s *sketch) {
		s.Road("highway=residential", 0, 0, 500, 0, 1000, 0)
		s.Node(500, 0, "barrier=gate")
		s.Road("", 1000, 0, 2000, 0)
		s.Homes(0, 0, "people=4 cars=1")
		o := finish(t, s.Town(eastExit))
		equal(t, "those who drive out", o.Modes.Car, 4)
		equal(t, "the warning", o.Warnings[0].Code, "behind-gate")
	})
}

func TestThoseWithNoWayOutAreKeptAndToldWhy(t *testing.T) {
	everywhere(t, func(t *testing.T, s *sketch) {
		s.Road("", 0, 0, 2000, 0)
		s.Road("highway=residential", 0, 1000, 500, 1000)
		s.Road("highway=motorway", 1000, -1000, 2000, 0)
		s.Homes(100, 1000, "people=2 cars=1")
		s.Homes(1000, 400, "people=3 cars=1")
		s.Homes(1000, -1000, "people=4 cars=0")
		s.Homes(100, 0, "people=6 cars=1 needs_help=5")
		o := finish(t, s.Town(eastExit))
		for reason, want := range map[string]int{"cut-off": 2, "no-road": 3, "no-footway": 4, "needs-help": 5, "": 1} {
			equal(t, "the number for reason "+reason, o.byReason(reason), want)
		}
		equal(t, "the number trapped", o.People.Trapped, 14)
		equal(t, "the time for half", o.ClearanceS.P50, nil)
	})
}
