package streetmap

import (
	"testing"

	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

// newCrossroads has ways 1 to 4 meeting at node 1, of which 4 only leads in. Ways 5 and 6 continue way 2.
func newCrossroads() *sketch {
	s := newSketch()
	centre, east, beyond := s.node(0, 0, ""), s.node(99, 0, ""), s.node(200, 0, "")
	s.way("highway=primary", s.node(-99, 0, ""), centre)
	s.way("highway=primary", centre, east)
	s.way("highway=primary", centre, s.node(0, 99, ""))
	s.way("highway=primary oneway=yes", s.node(0, -99, ""), centre)
	s.way("highway=primary", beyond, east)
	s.way("highway=primary", beyond, s.node(300, 0, ""))
	return s
}

func (s *sketch) ban(tags string, members ...osm.Member) {
	s.AddRelation(members, split("type=restriction "+tags)...)
}

func TestTurnBans(t *testing.T) {
	type members = []osm.Member
	centre, from, to := osm.Member{ID: 1, Role: "via"}, wayAs("from", 1), wayAs("to", 3)
	left, leftBan := members{from, centre, to}, []Ban{{From: 1, To: 3}}
	for name, c := range map[string]struct {
		tags    string
		members members
		want    []Ban
		broken  int
	}{
		"at a node":     {"restriction=no_left_turn except=bicycle", left, leftBan, 0},
		"for cars":      {"restriction:motorcar=no_left_turn", left, leftBan, 0},
		"only":          {"restriction=only_left_turn", left, []Ban{{From: 1, To: 3, Only: true}}, 0},
		"cars excepted": {"restriction=no_left_turn except=psv;motorcar", left, nil, 0},
		"for lorries":   {"restriction:hgv=no_left_turn", left, nil, 0},
		"on red":        {"restriction=no_right_turn_on_red", left, nil, 0},
		"u-turn": {
			"restriction=no_u_turn", members{from, centre, wayAs("to", 1)}, []Ban{{From: 1, To: 1, UTurn: true}}, 0,
		},
		"no entry": {
			"restriction=no_entry", append(left, wayAs("from", 2)), []Ban{{From: 1, To: 3}, {From: 2, To: 3}}, 0,
		},
		"via ways out of order": {
			"restriction=no_straight_on", members{from, wayAs("via", 5), wayAs("via", 2), wayAs("to", 6)},
			[]Ban{{From: 1, To: 6, ViaNode: -1, ViaWays: []int64{2, 5}}}, 0,
		},
		"no kind":            {"", left, nil, 1},
		"no via":             {"restriction=no_left_turn", members{from, to}, nil, 1},
		"absent way":         {"restriction=no_left_turn", members{from, centre, wayAs("to", 99)}, nil, 1},
		"not joined":         {"restriction=only_left_turn", members{from, centre, wayAs("to", 6)}, nil, 1},
		"gap in the via":     {"restriction=no_left_turn", members{from, wayAs("via", 5), wayAs("to", 6)}, nil, 1},
		"only the wrong way": {"restriction=only_right_turn", members{from, centre, wayAs("to", 4)}, nil, 1},
		"only two ways":      {"restriction=only_left_turn", append(left, wayAs("to", 2)), nil, 1},
	} {
		s := newCrossroads()
		s.ban(c.tags, c.members...)
		m := s.read(t)
		same(t, name, m.Bans, c.want)
		same(t, name+": warnings", counts(m)["map-broken-turn-ban"], c.broken)
	}
}
