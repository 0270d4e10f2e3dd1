package scenario

import "testing"

func TestAnOverrideEqualsAnEditToTheFile(t *testing.T) {
	for _, c := range []struct{ before, override, after string }{
		{"", "traffic.weather.speed=0.9", "traffic: {weather: {speed: 0.9}}"},
		{"traffic: {reroute: 0, weather: {speed: 0.5}}", "traffic={weather: {capacity: 0.9}}",
			"traffic: {reroute: 0, weather: {speed: 0.5, capacity: 0.9}}"},
		{"exits: [{at: [1, 2]}, {at: [3, 4]}]", "exits=[{at: [5, 6]}]", "exits: [{at: [5, 6]}]"},
		{"exits: [{at: [1, 2]}, {at: [3, 4]}]", "exits.0=null", "exits: [{at: [3, 4]}]"},
		{"exits: [{name: St. Mary, at: [1, 2]}]", "exits.St. Mary.at=[5, 6]", "exits: [{name: St. Mary, at: [5, 6]}]"},
		{"exits: [{name: 1, at: [1, 2]}, {at: [3, 4]}]", "exits.1.at.0=5",
			"exits: [{name: 1, at: [5, 2]}, {at: [3, 4]}]"},
		{"roads: [{way: 1, close: true}]", "roads[0].until=1h", "roads: [{way: 1, close: true, until: 1h}]"},
		{"population: {total: 5}", "population={total: null, households: h.csv}", "population: {households: h.csv}"},
		{"response: {departure: workers}", "response.departure.fixed=5m", "response: {departure: {fixed: 5m}}"},
		{"response: {departure: {uniform: [0, 9]}}", "response.departure={fixed: 5}",
			"response: {departure: {fixed: 5}}"},
		{"response: {shadow: {share: 0.5}}", "response.shadow=false", ""},
		{"", "name=a=b", "name: a=b"},
	} {
		same(t, mustParse(t, least+c.after), mustParse(t, least+c.before, c.override))
	}
}

func TestTheLastOverrideWins(t *testing.T) {
	same(t, 7200.0, mustParse(t, least, "zones.A.order=1h", "zones.0.order=2h").Zones[0].OrderS)
}

func TestABadOverrideIsBlamedOnItsFlag(t *testing.T) {
	for _, c := range [][2]string{
		{"seed", "key.path=value"},
		{"name=#1", "key.path=value"},
		{"traffic..reroute=1", "key.path=value"},
		{"trafic.reroute=1", "did you mean traffic"},
		{"zones.A.order=soon", "zones.A.order: expected a time"},
		{"zones.B.order=1h", `no item "B".*"A"`},
		{"zones.1.order=1h", "from 0 to 0"},
		{"exits=[", "not valid YAML"},
		{"sede=null", "does not give"},
		{"response.walk_speed.sd=0.1", "set the whole of response.walk_speed"},
		{"population.households=h.csv", "keep one"},
	} {
		refuses(t, `^--set \Q`+c[0]+`\E.*`+c[1], least+"response: {walk_speed: 1}\npopulation: {total: 5}", c[0])
	}
}
