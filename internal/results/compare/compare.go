// Package compare sets the variants of a study against each other, seed by seed.
//
// A time has a mean only if every run reached it, since the runs that did are the lucky ones.
package compare

import (
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

// Study is study.json.
type Study struct {
	Generator string   `json:"generator"`
	Version   int      `json:"version"`
	Name      string   `json:"name"`
	Seeds     []uint64 `json:"seeds"`
	// Axes is empty unless the study is a matrix.
	Axes     []Axis    `json:"axes"`
	Variants []Variant `json:"variants"`

	// Assumptions are those of the first variant.
	Assumptions []findings.Assumption `json:"-"`
	// MapCredit is empty if every map is made up.
	MapCredit string `json:"-"`
}

// Axis is one side of a matrix.
type Axis struct {
	Name     string   `json:"name"`
	Variants []string `json:"variants"`
}

// Variant is one case, with its runs.
type Variant struct {
	Name string `json:"name"`
	// Parts holds its name on each axis of a matrix.
	Parts []string `json:"parts,omitempty"`
	// Set holds its changes to the scenario, each as --set takes it.
	Set      []string        `json:"set"`
	Warnings []fault.Warning `json:"warnings"`
	// Runs matches Study.Seeds.
	Runs []findings.Outcome `json:"-"`

	// The rest is filled in by Fill.
	All       Figures   `json:"all"`
	Residents Figures   `json:"residents"`
	Zones     []Figures `json:"zones"`
	Groups    []Figures `json:"groups"`
	// TimedOut counts the runs that the scenario's duration ended.
	TimedOut int `json:"timed_out"`
	// Difference and ResidentsDifference are this variant less the first, for which they are nil.
	Difference          *Differences `json:"difference"`
	ResidentsDifference *Differences `json:"residents_difference"`
}

// Figures sums up what befell some of the evacuees, over all seeds.
type Figures struct {
	Name     string   `json:"name,omitempty"`
	Evacuees Estimate `json:"evacuees"`
	P50S     Estimate `json:"p50_s"`
	P90S     Estimate `json:"p90_s"`
	P100S    Estimate `json:"p100_s"`
	// LastSafeS is when the last who could get out did so. A run that its duration ended has not reached that.
	LastSafeS  Estimate `json:"last_safe_s"`
	LeftBehind Estimate `json:"left_behind"`
	Casualties Estimate `json:"casualties"`
}

// Differences holds paired differences. One is reached in a seed if both variants reached the figure.
type Differences struct {
	P90S       Estimate `json:"p90_s"`
	P100S      Estimate `json:"p100_s"`
	LastSafeS  Estimate `json:"last_safe_s"`
	LeftBehind Estimate `json:"left_behind"`
}

// Fill works out every variant's figures from its runs. It is no method, as those of a Study are public.
func Fill(s *Study) {
	s.Generator, s.Version = "Clearway", 1
	first := s.Variants[0].Runs
	for i := range s.Variants {
		v := &s.Variants[i]
		all, residents := pick(v.Runs, everyone), pick(v.Runs, residentsOnly)
		v.All, v.Residents = all.figures(""), residents.figures("")
		v.Zones = each(v.Runs, func(o *findings.Outcome) []findings.Cohort { return o.Zones })
		v.Groups = each(v.Runs, func(o *findings.Outcome) []findings.Cohort { return o.Groups })
		v.TimedOut = 0
		for _, run := range v.Runs {
			if run.TimedOut {
				v.TimedOut++
			}
		}
		if i > 0 {
			v.Difference = all.less(pick(first, everyone))
			v.ResidentsDifference = residents.less(pick(first, residentsOnly))
		}
	}
}

func everyone(o *findings.Outcome) findings.Cohort { return o.All }

func residentsOnly(o *findings.Outcome) findings.Cohort {
	if len(o.Groups) == 0 {
		return o.All
	}
	return o.Groups[0]
}

// each relies on all the runs of a variant having the same zones and groups.
func each(runs []findings.Outcome, list func(*findings.Outcome) []findings.Cohort) []Figures {
	figures := []Figures{}
	for i, cohort := range list(&runs[0]) {
		same := pick(runs, func(o *findings.Outcome) findings.Cohort { return list(o)[i] })
		figures = append(figures, same.figures(cohort.Name))
	}
	return figures
}
