package streetmap

import (
	"cmp"
	"strings"
)

const (
	mph, knot = 1.609344, 1.852 // in km/h
	walkKmh   = 7
	// unlimitedKmh is the advised speed on German motorways.
	unlimitedKmh   = 130
	minKmh, maxKmh = 1, 200
)

var defaultKmh = [...]float64{
	Motorway: 110, Trunk: 80, Primary: 60, Secondary: 50, Tertiary: 40, Unclassified: 40, Residential: 30,
	LivingStreet: 10, Service: 20, Track: 15, Path: 10,
}

// zoneKmh holds the usual limit for each kind of zone, and the countries that differ from it.
var zoneKmh = map[string]float64{
	"urban": 50, "rural": 90, "trunk": 100, "motorway": 120, "living_street": 20, "bicycle_road": 30,
	"cyclestreet": 30, "nsl_single": 60 * mph, "nsl_dual": 70 * mph, "nsl_restricted": 30 * mph,

	"ru:urban": 60, "by:urban": 60, "be-bru:urban": 30, "gb:urban": 30 * mph, "gb-wls:nsl_restricted": 20 * mph,

	"at:rural": 100, "de:rural": 100, "ch:rural": 80, "dk:rural": 80, "fi:rural": 80, "fr:rural": 80, "nl:rural": 80,
	"no:rural": 80, "se:rural": 70, "be-vlg:rural": 70, "be-bru:rural": 70, "gb:rural": 60 * mph,

	"at:motorway": 130, "cz:motorway": 130, "de:motorway": unlimitedKmh, "dk:motorway": 130, "fr:motorway": 130,
	"hu:motorway": 130, "it:motorway": 130, "ro:motorway": 130, "pl:motorway": 140, "ru:motorway": 110,
	"gb:motorway": 70 * mph,

	"at:living_street": walkKmh, "de:living_street": walkKmh, "nl:living_street": 15,
}

func speedsKmh(t tagged, class Class) (forward, backward float64) {
	parse := func(text string) (float64, bool) {
		kmh, ok := parseSpeedKmh(text, class)
		return kmh, ok && kmh >= minKmh && kmh <= maxKmh
	}
	read := func(keys ...string) float64 {
		key := firstKey(t.Tags, keys...)
		if key == "" {
			return 0
		}
		kmh, ok := lowest(t.Get(key), parse)
		if !ok {
			t.unreadable("speed", key)
		}
		return kmh
	}
	// These keys often hold words such as "sign", which are no fault.
	zone, _ := lowest(t.Get(firstKey(t.Tags, "maxspeed:type", "zone:maxspeed")), parse)
	both := cmp.Or(read("maxspeed", "maxspeed:lanes"), zone, defaultKmh[class])
	return cmp.Or(read("maxspeed:forward"), both), cmp.Or(read("maxspeed:backward"), both)
}

// parseSpeedKmh reads one speed, in lower case.
func parseSpeedKmh(text string, class Class) (float64, bool) {
	switch {
	case text == "walk":
		return walkKmh, true
	case text == "none" && class == Motorway:
		return unlimitedKmh, true
	case text == "none":
		return defaultKmh[class], true
	}
	if country, zone, isCode := strings.Cut(text, ":"); isCode {
		return zoneSpeedKmh(country, zone)
	}
	value, unit, ok := quantity(text)
	switch unit {
	case "", "km/h", "kmh", "kph":
		return value, ok
	case "mph":
		return value * mph, ok
	case "knots":
		return value * knot, ok
	}
	return 0, false
}

// zoneSpeedKmh reads the halves of a code such as de:urban, de:zone30, de:zone:30 or de:30.
func zoneSpeedKmh(country, zone string) (float64, bool) {
	if country == "uk" {
		country = "gb"
	}
	if value, ok := parseNumber(strings.TrimPrefix(strings.TrimPrefix(zone, "zone"), ":")); ok {
		if strings.HasPrefix(country, "gb") || strings.HasPrefix(country, "us") {
			value *= mph
		}
		return value, true
	}
	kmh := cmp.Or(zoneKmh[country+":"+zone], zoneKmh[zone])
	return kmh, kmh > 0
}
