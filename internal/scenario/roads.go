package scenario

import (
	"math"
	"strconv"
	"strings"
)

func (r *RoadChange) keys() section {
	return section{
		{"way", "the id of an OpenStreetMap way, or a list of them", custom(r.readWays)},
		{"street", "the name of a street on the map", text{&r.Street}},
		{"area", "an area whose roads all change", custom(r.readArea)},
		{"close", "true, or a list of car and foot", custom(r.readClose)},
		{"capacity", "vehicles an hour, each way", vehiclesAnHour(&r.CapacityVehH)},
		{"contraflow", "which way all lanes run, compared with the OpenStreetMap way", choice[Contraflow]{
			&r.Contraflow, []string{"forward", "backward"}, []Contraflow{ContraflowForward, ContraflowBackward},
		}},
		{"open", "whether gates and private stretches open to all", flag{&r.Open}},
		{"from", "the time at which the change starts", seconds(&r.FromS)},
		{"until", "the time at which it ends", seconds(&r.UntilS)},
		{"flood_proof", "whether water leaves the road open", unsupported{"remove it"}},
		{"add", "the points of a planned road", unsupported{"draw the road in the map file"}},
		{"lanes", "the lanes of a planned road", unsupported{"set capacity, or tag the lanes in the map file"}},
		{"speed", "the speed of a planned road", unsupported{"tag the speed in the map file"}},
	}
}

func (s *Scenario) readRoads(v value) {
	for _, item := range v.listItems("{street: High Street, close: true}") {
		change := RoadChange{UntilS: math.Inf(1), Place: item.place()}
		if found := change.keys().fields(item); found != nil && !found.has("add") {
			change.check(item, found)
		}
		s.Roads = append(s.Roads, change)
	}
}

func (r *RoadChange) check(v value, found fields) {
	found.exactlyOne(v, "the roads to change", "way", "street", "area")
	closes := r.CloseToCars || r.CloseToWalkers
	changes := closes || r.CapacityVehH > 0 || r.Contraflow != NoContraflow || r.Open
	if !changes && found.sound("close", "capacity", "contraflow", "open", "flood_proof", "lanes", "speed") {
		v.fail("the item changes nothing",
			"give close: true, capacity, contraflow or open: true; to end a closure, give it an until")
	}
	if closes && r.Open {
		found.last("close", "open").fail("the roads are both closed and opened",
			"keep one, or make two items with their own from and until")
	}
	if r.UntilS <= r.FromS {
		found.last("from", "until").fail(
			"until, "+spellTime(r.UntilS)+", is not after from, "+spellTime(r.FromS),
			"count both from the start of the run")
	}
}

func (r *RoadChange) readWays(v value) {
	items := v.oneOrMore()
	if len(items) == 0 {
		v.fail("the list is empty", "list the ids of OpenStreetMap ways")
	}
	for _, item := range items {
		// Editors give negative ids to ways that are not yet uploaded.
		id, err := strconv.ParseInt(strings.TrimPrefix(item.text, "way/"), 10, 64)
		if err != nil {
			item.expected("the id of an OpenStreetMap way", "way: 123 or way: [123, 456]; street takes a name")
			continue
		}
		r.Ways = append(r.Ways, id)
	}
}

func (r *RoadChange) readArea(v value) {
	r.Area = &Area{}
	r.Area.read(v)
}

func (r *RoadChange) readClose(v value) {
	if on, isFlag := parseFlag(v.text); isFlag {
		r.CloseToCars, r.CloseToWalkers = on, on
	} else if v.shape == list || v.is("car") || v.is("foot") {
		modes{&r.CloseToCars, &r.CloseToWalkers}.read(v)
	} else {
		v.expected("true or a list of car and foot", "close: true or close: [car]")
	}
}
