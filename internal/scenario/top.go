package scenario

import (
	"slices"
	"strconv"
)

func (s *Scenario) keys() section {
	safePlaces := names{}
	return section{
		{"version", "the version of this format, 1", custom(readVersion)},
		{"name", "the report's title", text{&s.Name}},
		{"map", "the path of an OpenStreetMap file", required{&s.Map}},
		{"seed", "the number that fixes every random draw", custom(s.readSeed)},
		{"start", "the time of day at which the run starts", custom(readStart)},
		{"duration", "the time at which the run ends at the latest", positiveSeconds(&s.DurationS)},
		{"population", "who lives in the town", &s.Population},
		{"zones", "the areas that get an order", custom(s.readZones)},
		{"response", "how people answer an order", s.Response.keys()},
		{"exits", "auto, or the places beyond which people are safe",
			custom(func(v value) { s.readExits(v, safePlaces) })},
		{"shelters", "safe places that can fill", custom(func(v value) { s.readShelters(v, safePlaces) })},
		{"fleet", "buses, vans, ambulances and road crews", unsupported{"remove it to run with no fleet"}},
		{"traffic", "the figures of the road model", s.Traffic.keys()},
		{"roads", "closures and other changes to roads", custom(s.readRoads)},
		{"hazards", "floods, fires and collapses",
			unsupported{"order the area out with zones, and close its roads with roads"}},
	}
}

func (s *Scenario) read(v value) {
	found := s.keys().fields(v)
	if len(found.given("zones", "hazards")) == 0 {
		v.fail("the key zones is missing", "add at least one zone, such as zones: [%s]", zoneExample)
	}
	if found.sound("exits", "shelters") && !s.AutoExits && len(s.Exits)+len(s.Shelters) == 0 {
		found["exits"].fail("there is no exit and no shelter, so nobody can reach safety",
			"list an exit or a shelter, or write exits: auto")
	}
}

func readVersion(v value) {
	if x, _ := parseDecimal(v.text); x != 1 {
		v.fail("this program reads version 1 but found "+v.describe(), "write version: 1, or use a newer Clearway")
	}
}

func (s *Scenario) readSeed(v value) {
	seed, err := strconv.ParseUint(v.text, 10, 64)
	if err != nil {
		v.expected("a whole number from 0 to 18446744073709551615", "seed: 1")
		return
	}
	s.Seed = seed
}

func readStart(v value) {
	if !slices.Contains([]string{"03:00", "3:00", "03:00:00"}, v.text) {
		v.failUnsupported(`a start other than "03:00"`, "remove it to start with everyone at home")
	}
}

// homeOf says where a key belongs, if that is one place only. A wrong indent moves a key to another section.
func homeOf(name string) string {
	var home string
	for _, candidate := range []struct {
		where string
		keys  section
	}{
		{"at the top level", new(Scenario).keys()},
		{"under population", new(Population).keys()},
		{"under a zone", new(Zone).keys()},
		{"under area", new(Area).keys(new(File))},
		{"under circle", new(Circle).keys()},
		{"under response", new(Response).keys()},
		{"under an exit or a shelter", new(Shelter).keys()},
		{"under traffic", new(Traffic).keys()},
		{"under an item of roads", new(RoadChange).keys()},
	} {
		if slices.Contains(candidate.keys.names(), name) {
			if home != "" {
				return ""
			}
			home = candidate.where
		}
	}
	return home
}
