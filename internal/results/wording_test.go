package results

import (
	"testing"

	"github.com/clearway-sim/clearway/internal/scenario"
)

func TestAnOrderIsDescribedInPlainWords(t *testing.T) {
	zone := &scenario.Zone{}
	if got := describeOrder(nil, zone); got != "evacuate at once" {
		t.Errorf("got %q", got)
	}
	zone.StayIndoors, zone.OrderS = true, 900
	if got := describeOrder(nil, zone); got != "stay indoors after 15 min" {
		t.Errorf("got %q", got)
	}
}

func TestDeparturesAreDescribedInPlainWords(t *testing.T) {
	for want, rangeS := range map[string][2]float64{
		"Every household sets off as soon as it is told to":                            {0, 0},
		"Every household sets off 10 min after the order":                              {600, 600},
		"Half of households set off within 30 min of the order, and 90% within 54 min": {0, 3600},
	} {
		curve := []scenario.CurvePoint{{TimeS: rangeS[0]}, {TimeS: rangeS[1], Share: 1}}
		if got := describeDeparture(scenario.Departure{Curve: curve}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
