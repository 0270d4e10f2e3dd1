package streetmap

import (
	"math"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

// maxLanes is more than the widest toll plaza has.
const maxLanes = 60

// directions returns which ways cars may drive.
func directions(t tagged, way Way) (forward, backward bool) {
	forward = true
	backward = way.Class != Motorway && !way.Roundabout && t.Get("junction") != "circular"
	key := firstKey(t.Tags, "oneway:motorcar", "oneway:motor_vehicle", "oneway:vehicle", "oneway")
	switch strings.ToLower(t.Get(key)) {
	case "":
	case "yes", "true", "1":
		backward = false
	case "-1", "reverse":
		forward, backward = false, true
	case "no", "false", "0", "alternating", "reversible":
		backward = true
	default:
		t.unreadable("oneway", key)
	}
	forward = forward && t.access(forwardCarKeys, Public) == Public
	backward = backward && t.access(backwardCarKeys, Public) == Public
	return forward, backward
}

var (
	forwardCarKeys  = []string{"motorcar:forward", "motor_vehicle:forward", "vehicle:forward", "access:forward"}
	backwardCarKeys = []string{"motorcar:backward", "motor_vehicle:backward", "vehicle:backward", "access:backward"}
)

// lanes returns the lanes that cars have each way. A direction that they may drive has at least one.
func lanes(t tagged, way Way) (forward, backward uint8) {
	mayForward, mayBackward := directions(t, way)
	switch {
	case mayForward && mayBackward:
		ahead, back := twoWayLanes(t)
		return uint8(max(1, ahead)), uint8(max(1, back))
	case mayForward:
		return uint8(max(1, oneWayLanes(t, way, ":forward", ":backward"))), 0
	case mayBackward:
		return 0, uint8(max(1, oneWayLanes(t, way, ":backward", ":forward")))
	}
	return 0, 0
}

func oneWayLanes(t tagged, way Way, with, against string) int {
	busWith, busAgainst := t.busLanes(with), t.busLanes(against)
	lanesBeside, oppositeBeside := t.busways()
	busAgainst = max(busAgainst, oppositeBeside)
	busWith = max(busWith, t.busLanes("")-busAgainst, lanesBeside)
	if own := t.laneCount("lanes" + with); own > 0 {
		return own - busWith
	}
	if total := t.laneCount("lanes"); total > 0 {
		return total - max(t.laneCount("lanes"+against), busAgainst) - busWith
	}
	if way.Class == Motorway && !way.Link {
		return 2
	}
	return 1
}

// twoWayLanes gives an odd lane to neither direction: it is for turning, or nobody has said whose it is.
func twoWayLanes(t tagged) (forward, backward int) {
	total := t.laneCount("lanes") - t.laneCount("lanes:both_ways")
	forward, backward = t.laneCount("lanes:forward"), t.laneCount("lanes:backward")
	busForward, busBackward := t.busLanes(":forward"), t.busLanes(":backward")
	beside, _ := t.busways()
	if t.Get("busway") == "lane" {
		beside = 2
	}
	unplaced := max(0, max(t.busLanes(""), beside)-busForward-busBackward)
	switch {
	case forward == 0 && backward == 0 && total%2 == 0 && unplaced == 0:
		forward, backward = total/2, total/2
	case forward == 0 && backward == 0:
		each := (total - busForward - busBackward - unplaced) / 2
		return each, each
	case forward == 0:
		forward = total - backward
	case backward == 0:
		backward = total - forward
	}
	forward, backward = forward-busForward, backward-busBackward
	for range unplaced {
		if forward >= backward {
			forward--
		} else {
			backward--
		}
	}
	return forward, backward
}

// laneCount returns 0 where key is absent or cannot be read.
func (t tagged) laneCount(key string) int {
	value := t.Get(key)
	if value == "" {
		return 0
	}
	count, ok := lowest(value, parseNumber)
	if !ok || count > maxLanes || (count < 1 && key == "lanes") {
		t.unreadable("lanes", key)
		return 0
	}
	return int(math.Floor(count))
}

// busLanes counts the reserved lanes in one direction, or in all for "". Mappers often say it in several ways at once.
func (t tagged) busLanes(direction string) int {
	// Hardly any way has these tags, and spelling out their keys takes longer than this.
	if !slices.ContainsFunc(t.Tags, func(tag osm.Tag) bool {
		return strings.Contains(tag.Key, "bus") || strings.Contains(tag.Key, "psv")
	}) {
		return 0
	}
	return max(t.laneCount("lanes:bus"+direction), t.laneCount("lanes:psv"+direction),
		strings.Count(t.Get("bus:lanes"+direction), "designated"),
		strings.Count(t.Get("psv:lanes"+direction), "designated"))
}

// busways counts the lanes that busway=* describes, with the traffic and against it.
func (t tagged) busways() (with, against int) {
	for _, side := range []struct {
		key   string
		lanes int
	}{{"busway", 1}, {"busway:left", 1}, {"busway:right", 1}, {"busway:both", 2}} {
		switch t.Get(side.key) {
		case "lane":
			with += side.lanes
		case "opposite_lane":
			against += side.lanes
		}
	}
	return with, against
}
