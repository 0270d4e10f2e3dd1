package streetmap

import "testing"

func TestSignalsThatOnlyServeACrossingAreNotSignals(t *testing.T) {
	for _, c := range []struct {
		tags       string
		toJunction float64
		want       bool
	}{
		{"highway=traffic_signals", 200, true},
		{"highway=traffic_signals crossing=no", 200, true},
		{"highway=traffic_signals crossing=traffic_signals", 15, true},
		{"highway=traffic_signals crossing=traffic_signals", 200, false},
		{"highway=traffic_signals traffic_signals=pedestrian_crossing", 15, false},
		{"highway=crossing crossing=traffic_signals", 15, false},
	} {
		s := newSketch()
		signal, bend, junction := s.node(0, 0, c.tags), s.node(5, 0, ""), s.node(c.toJunction, 0, "")
		s.way("highway=primary", s.node(-300, 0, ""), signal, bend)
		s.way("highway=primary", bend, junction, s.node(500, 0, ""))
		s.way("highway=residential", junction, s.node(c.toJunction, 99, ""))
		s.way("highway=footway", s.node(0, -9, ""), signal, s.node(0, 9, ""))
		if got := s.read(t).Nodes[0].Signal; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
