package scenario

import "testing"

func TestMeasuresReadTheirSpellings(t *testing.T) {
	for _, c := range []struct {
		measure
		good map[string]float64
		bad  []string
	}{
		{timeMeasure, map[string]float64{"90": 90, "90s": 90, "1h30m": 5400, "1.5 h": 5400, "2d": 172800, "5 Min": 300},
			[]string{"", "1:30", "1h30", "30m1h", "1h1h", "5km", "5ms", "h", "20%"}},
		{distanceMeasure, map[string]float64{"60": 60, "60m": 60, "2.5 km": 2500, "1mi": 1609.344, "1ft": 0.3048},
			[]string{"1km500m", "1,5km", "5h"}},
		{shareMeasure, map[string]float64{"0.2": 0.2, "20%": 0.2, "7.5 %": 0.075, ".5": 0.5}, []string{"%", "1/5"}},
		{plainMeasure, map[string]float64{"010": 10, "1e3": 1000, "54_000": 54000, "-2": -2},
			[]string{"NaN", ".nan", ".inf", "Inf", "1e999", "0x10", "1,5", "5%"}},
	} {
		for text, want := range c.good {
			if got, ok := c.parse(text); !ok || got != want {
				t.Errorf("%s %q: got %v, %v", c.kind, text, got, ok)
			}
		}
		for _, text := range c.bad {
			if got, ok := c.parse(text); ok {
				t.Errorf("%s %q: got %v", c.kind, text, got)
			}
		}
	}
}

func TestLimitsHoldAtTheirEdges(t *testing.T) {
	for _, c := range []struct{ key, low, under, high, over string }{
		{"duration", "1s", "0", "7d", "7d1s"},
		{"zones.A.order", "0", "-1s", "168h", "169h"},
		{"zones.A.compliance", "0", "-0.1", "100%", "20"},
		{"population.total", "1", "0", "50000000", "50000001"},
		{"population.household_size", "1", "0.9", "20", "21"},
		{"response.walk_speed", "0.2", "0.19", "3", "3.1"},
		{"response.walk_speed.elderly", "0.2", "0", "3", "4"},
		{"response.shadow.within", "1m", "0", "500km", "501km"},
		{"traffic.weather.speed", "0.06", "0.05", "1.5", "1.51"},
		{"traffic.capacity_drop", "0", "-1", "0.89", "0.9"},
		{"traffic.jam_density", "20", "19", "500", "501"},
		{"traffic.lane_capacity", "1", "0", "100000", "100001"},
	} {
		mustParse(t, least, c.key+"="+c.low)
		mustParse(t, least, c.key+"="+c.high)
		refuses(t, "out of range", least, c.key+"="+c.under)
		refuses(t, "out of range", least, c.key+"="+c.over)
		refuses(t, "expected", least, c.key+"=.nan")
		refuses(t, "expected", least, c.key+"=.inf")
	}
}

func TestTimesAreSpeltForTheReport(t *testing.T) {
	for s, want := range map[float64]string{0: "0 s", 99: "1 min 39 s", 5400: "1 h 30 min", 60.1: "1 min 0.1 s"} {
		same(t, want, spellTime(s))
	}
}
