package streetmap

import (
	"math"
	"testing"
)

func TestSpeedsAreReadHoweverTheyAreSpelled(t *testing.T) {
	for value, want := range map[string]float64{
		"50": 50, "50~km/h": 50, "45~mph": 72.42, "45MPH": 72.42, "10~knots": 18.52, "70;~50": 50, "80;30~mph": 48.28,
		"DE:urban": 50, "RU:urban": 60, "DE:rural": 100, "GB:nsl_single": 96.56, "DE:zone30": 30, "DE:zone:30": 30,
		"UK:zone20": 32.19, "walk": 7, "none": 60, "signals": 60, "0": 60, "-5": 60, "NaN": 60, "5000": 60,
	} {
		way, _ := oneWay(t, "highway=primary oneway=yes maxspeed="+value)
		if math.Abs(way.Forward.SpeedKmh-want) > 0.01 || way.Backward.SpeedKmh != way.Forward.SpeedKmh {
			t.Errorf("%s: %v and %v, want %v", value, way.Forward, way.Backward, want)
		}
	}
}

func TestTheMostSpecificSpeedHolds(t *testing.T) {
	for tags, want := range map[string][2]float64{
		"highway=motorway":                                {110, 110},
		"highway=motorway maxspeed=none":                  {130, 130},
		"highway=living_street":                           {10, 10},
		"highway=service":                                 {20, 20},
		"highway=primary maxspeed=70 maxspeed:forward=90": {90, 70},
		"highway=primary maxspeed:backward=30":            {60, 30},
		"highway=primary maxspeed:lanes=100|80":           {80, 80},
		"highway=primary maxspeed:type=DE:urban":          {50, 50},
		"highway=primary maxspeed:type=sign":              {60, 60},
	} {
		way, warnings := oneWay(t, tags)
		same(t, tags, [2]float64{way.Forward.SpeedKmh, way.Backward.SpeedKmh}, want)
		same(t, tags, len(warnings), 0)
	}
}
