package scenario

import (
	"math"
	"testing"
)

func TestDelaysFollowTheirDistribution(t *testing.T) {
	for _, c := range []struct {
		departure string
		u, wantS  float64
	}{
		{"residents", 0.04, 900}, {"residents", 0.45, 3150}, {"residents", 0.995, 7650},
		{"workers", 0.6, 1800}, {"wildfire", 0.67, 1080},
		{"tsunami", 0, 600}, {"tsunami", 1 - math.Exp(-0.5), 699},
		{"{rayleigh: {sigma: 100}}", 1 - math.Exp(-2), 200},
		{"{fixed: 10m}", 0, 600}, {"{fixed: 10m}", 0.999, 600}, {"{uniform: [10m, 20m]}", 0.25, 750},
		{"{curve: [[0, 0], [5m, 0], [10m, 1]]}", 0, 300},
		{"{curve: [[0, 50%], [10m, 1]]}", 0.4, 0}, {"{curve: [[0, 50%], [10m, 1]]}", 0.75, 300},
	} {
		d := mustParse(t, least, "response.departure="+c.departure).Response.Departure
		if got := d.DelayS(c.u); !(math.Abs(got-c.wantS) < 1e-6) {
			t.Errorf("%s at %v: got %v, want %v", c.departure, c.u, got, c.wantS)
		}
	}
}

func TestPresetsNeverFallAndEndWithinThreeHours(t *testing.T) {
	for _, d := range presets() {
		if n := len(d.Curve); n > 0 && (d.Curve[0].Share != 0 || d.Curve[n-1].Share != 1) {
			t.Errorf("%s runs %v", d.Description, d.Curve)
		}
		lastS := 0.0
		for i := range 1001 {
			delayS := d.DelayS(min(float64(i)/1000, math.Nextafter(1, 0)))
			if !(delayS >= lastS && delayS < 3*hourS) {
				t.Fatalf("%s: %v follows %v", d.Description, delayS, lastS)
			}
			lastS = delayS
		}
	}
}

func TestImpossibleDeparturesAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{"resident", "did you mean residents"}, {"10m", "fixed: 10m"}, {"{}", "add one of"},
		{"{fixed: 1, uniform: [0, 1]}", "keep one"}, {"{uniform: [1h, 0]}", "before the first"},
		{"{uniform: 1h}", "two times"}, {"{rayleigh: {min: 1}}", "sigma is missing"}, {"{curve: []}", "pairs"},
		{"{curve: [[5m, 0.5], [1h, 1]]}", "first household"},
		{"{curve: [[0, 0], [1h, 0.9]]}", "ends at a share of 0.9"},
		{"{curve: [[0, 0], [2h, 0.5], [1h, 1]]}", "order of time"},
		{"{curve: [[0, 0], [1, 0.5], [2, 0.4], [3, 1]]}", "curve.2: the share falls"},
	} {
		refuses(t, c[1], least, "response.departure="+c[0])
	}
}
