package scenario

import (
	"regexp"
	"slices"
	"strconv"
)

// nightS is the default start, at which everyone is at home.
const nightS = 3 * hourS

var timeOfDay = regexp.MustCompile(`^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$`)

func (s *Scenario) keys() section {
	safePlaces := names{}
	return section{
		{"version", "the version of this format, 1", custom(readVersion)},
		{"name", "the report's title", text{&s.Name}},
		{"map", "the path of an OpenStreetMap file", required{&s.Map}},
		{"seed", "the number that fixes every random draw", custom(s.readSeed)},
		{"start", "the time of day at which the run starts", custom(s.readStart)},
		{"duration", "the time at which the run ends at the latest", positiveSeconds(&s.DurationS)},
		{"population", "who lives in the town", &s.Population},
		{"zones", "the areas that get an order", custom(s.readZones)},
		{"response", "how people answer an order", s.Response.keys()},
		{"exits", "auto, or the places beyond which people are safe",
			custom(func(v value) { s.readExits(v, safePlaces) })},
		{"shelters", "safe places that can fill", custom(func(v value) { s.readShelters(v, safePlaces) })},
		{"fleet", "buses, vans, ambulances and road crews", later{}},
		{"traffic", "the figures of the road model", s.Traffic.keys()},
		{"roads", "closures and other changes to roads", custom(s.readRoads)},
		{"hazards", "floods, fires and collapses", custom(s.readHazards)},
	}
}

func (s *Scenario) read(v value) {
	found := s.keys().fields(v)
	found.readLater("fleet", custom(func(fleet value) { s.readFleet(fleet, found.sound("shelters")) }))
	switch {
	case len(s.Zones)+len(s.Hazards) > 0 || s.ZoneFile != nil || !found.sound("zones", "hazards"):
	case found.has("zones"):
		found["zones"].fail("there is no zone and no hazard, so nobody has cause to leave",
			"list a zone, such as %s, or a hazard", zoneExample)
	default:
		v.fail("the key zones is missing", "add a zone, such as zones: [%s], or a hazard", zoneExample)
	}
	fromFile := s.ExitFile != nil || s.ShelterFile != nil
	if found.sound("exits", "shelters") && !s.AutoExits && !fromFile && len(s.Exits)+len(s.Shelters) == 0 {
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

func (s *Scenario) readStart(v value) {
	parts := timeOfDay.FindStringSubmatch(v.text)
	if parts == nil {
		v.expected("a time of day from 00:00 to 23:59", `"07:30" or "17:00"`)
		return
	}
	startS := 0
	for _, part := range parts[1:] {
		n, _ := strconv.Atoi(part) // Seconds that are left out count as 0.
		startS = startS*60 + n
	}
	s.StartS, s.DailyLife = float64(startS), startS != nightS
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
		{"under a zone", new(Zone).keys(nil)},
		{"under a zone's order", new(Trigger).keys(nil)},
		{"under area", new(Area).keys(new(File))},
		{"under circle", new(Circle).keys()},
		{"under response", new(Response).keys()},
		{"under an exit or a shelter", new(Shelter).keys()},
		{"under traffic", new(Traffic).keys()},
		{"under an item of background", new(Background).keys()},
		{"under an item of junctions", new(Junction).keys()},
		{"under an item of roads", new(RoadChange).keys()},
		{"under an item of fleet", new(Squad).keys()},
		{"under a hazard", new(Hazard).keys(nil)},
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
