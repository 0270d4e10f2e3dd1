package compare

import (
	"math"
	"slices"
	"testing"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

func TestStudentsTLeavesTwoAndAHalfPerCentAbove(t *testing.T) {
	for _, freedom := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 19, 30, 100, 9999} {
		n, limit := float64(freedom), studentT(freedom)
		above, _ := math.Lgamma((n + 1) / 2)
		below, _ := math.Lgamma(n / 2)
		const steps = 20_000
		area := 0.0
		for i := range steps {
			x := (float64(i) + 0.5) * limit / steps
			area += math.Exp(above-below) / math.Sqrt(n*math.Pi) * math.Pow(1+x*x/n, -(n+1)/2) * limit / steps
		}
		if math.Abs(area-0.475) > 1e-6 {
			t.Errorf("with %d degrees of freedom, the area from 0 to %v is %v", freedom, limit, area)
		}
	}
}

// cleared gives a run of ten evacuees for each 90% time, where 0 is never.
func cleared(times ...float64) (v Variant) {
	for _, seconds := range times {
		c := findings.Cohort{Evacuees: 10, Safe: 5}
		if seconds > 0 {
			c.Safe, c.ClearanceS.P90 = 9, &seconds
		}
		v.Runs = append(v.Runs, findings.Outcome{All: c})
	}
	return v
}

func compared(variants ...Variant) []Variant {
	Fill(&Study{Variants: variants})
	return variants
}

func TestDifferencesArePairedBySeed(t *testing.T) {
	v := compared(cleared(100, 500, 900), cleared(110, 520, 930))
	// The differences have a mean of 20 and a standard deviation of 10.
	if d := v[1].Difference.P90S; *d.Mean != 20 || *d.Interval != [2]float64{-4.84, 44.84} || d.IsClear() {
		t.Errorf("got a mean of %v in %v", *d.Mean, *d.Interval)
	}
	if v[0].Difference != nil {
		t.Error("the first variant is compared with itself")
	}
}

func TestOneSeedGivesNoInterval(t *testing.T) {
	if d := compared(cleared(100), cleared(90))[1].Difference.P90S; *d.Mean != -10 || d.Interval != nil || d.IsClear() {
		t.Errorf("got %+v", d)
	}
}

func TestLuckyRunsAreNotAveraged(t *testing.T) {
	v := compared(cleared(100, 200, 300), cleared(50, 0, 60))[1]
	for _, e := range []Estimate{v.All.P90S, v.Difference.P90S} {
		if e != (Estimate{Reached: 2}) {
			t.Errorf("got %+v, want only a count of 2", e)
		}
	}
}

func TestResidentsAreComparedWithoutTheGroupsThatAVariantAdds(t *testing.T) {
	grown := cleared(400, 500)
	for i, residents := range cleared(130, 230).Runs {
		grown.Runs[i].Groups = []findings.Cohort{residents.All, {Name: "estate"}}
	}
	v := compared(cleared(100, 200), grown)[1]
	if all, residents := *v.Difference.P90S.Mean, *v.ResidentsDifference.P90S.Mean; all != 300 || residents != 30 {
		t.Errorf("got %v for all and %v for residents", all, residents)
	}
}

func TestABandHoldsARunThatHasEnded(t *testing.T) {
	v := cleared(1, 1, 1)
	for i, safe := range [][]int32{{0, 9}, {0, 1, 2}, {0, 4, 6}} {
		v.Runs[i].SafeByMinute = safe
	}
	got := BandOf(&v)
	want := []float64{0, 0.1, 0.2, 0, 0.4, 0.6, 0, 0.9, 0.9}
	if !slices.Equal(slices.Concat(got.Low, got.Median, got.High), want) {
		t.Errorf("got %+v", got)
	}
}
