package compare

import "github.com/clearway-sim/clearway/internal/results/findings"

// sample holds one figure for each seed, or nil where the run did not reach it.
type sample []*float64

// samples holds the figures of one cohort.
type samples struct{ evacuees, p50, p90, p100, lastSafe, leftBehind, casualties sample }

func pick(runs []findings.Outcome, cohortOf func(*findings.Outcome) findings.Cohort) *samples {
	s := &samples{}
	for i := range runs {
		c := cohortOf(&runs[i])
		s.evacuees = append(s.evacuees, new(float64(c.Evacuees)))
		s.p50 = append(s.p50, c.ClearanceS.P50)
		s.p90 = append(s.p90, c.ClearanceS.P90)
		s.p100 = append(s.p100, c.ClearanceS.P100)
		s.leftBehind = append(s.leftBehind, new(float64(c.Evacuees-c.Safe)))
		s.casualties = append(s.casualties, new(float64(c.Casualties)))
		var last *float64
		if c.Safe > 0 && (!runs[i].TimedOut || c.Safe == c.Evacuees) {
			last = &c.LastSafeS
		}
		s.lastSafe = append(s.lastSafe, last)
	}
	return s
}

func (s *samples) figures(name string) Figures {
	return Figures{
		Name: name, Evacuees: estimate(s.evacuees), P50S: estimate(s.p50), P90S: estimate(s.p90),
		P100S: estimate(s.p100), LastSafeS: estimate(s.lastSafe), LeftBehind: estimate(s.leftBehind),
		Casualties: estimate(s.casualties),
	}
}

func (s *samples) less(first *samples) *Differences {
	return &Differences{
		P90S: paired(s.p90, first.p90), P100S: paired(s.p100, first.p100),
		LastSafeS: paired(s.lastSafe, first.lastSafe), LeftBehind: paired(s.leftBehind, first.leftBehind),
	}
}

func paired(these, first sample) Estimate {
	differences := make(sample, len(these))
	for seed := range these {
		if these[seed] != nil && first[seed] != nil {
			differences[seed] = new(*these[seed] - *first[seed])
		}
	}
	return estimate(differences)
}
