package report

import (
	"testing"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

func TestTheCurveEndsSoonAfterTheLastChange(t *testing.T) {
	f := &findings.Findings{}
	f.Summary.People.Evacuees, f.Summary.ClearanceS.P50 = 4, new(90.0)
	f.Timeline = []findings.Minute{{}, {TimeS: 60, Moving: 3}}
	for minute := 2; minute <= 1440; minute++ {
		f.Timeline = append(f.Timeline, findings.Minute{TimeS: 60 * minute, Safe: 3})
	}
	c := newCurve(f)
	if !c.Cut || c.SetOff != "0,2000 1000,500 2000,500" || c.Safe != "0,2000 1000,2000 2000,500" {
		t.Errorf("got %+v", c)
	}
	want := milestone{"75.00%", "50%", "50% in 1 min 30 s", "left"}
	if len(c.Milestones) != 1 || c.Milestones[0] != want {
		t.Errorf("got %v", c.Milestones)
	}
}
