package results

import (
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/sim"
	"github.com/clearway-sim/clearway/internal/sim/state"
	"github.com/clearway-sim/clearway/internal/town"
)

// Outcome is Collect for a study: the same count of people, without the work on roads and maps.
func Outcome(t *town.Town, run *sim.Sim) (findings.Outcome, error) {
	count, rows := newHeadcount(t), timeline(run)
	zones, groups := make([]findings.Cohort, 1+len(t.Zones)), make([]findings.Cohort, 1+len(t.Scenario.Population.Groups))
	run.Census(func(s state.Sighting) {
		if count.see(&s); s.Role != state.Shadow && s.Status != state.Stayed {
			addFate(&zones[slotOf(s.Zone)], &s)
			addFate(&groups[t.GroupOf(s.First)], &s)
		}
	}, func(*state.Vehicle) {})
	if err := count.vouch(run, rows); err != nil {
		return findings.Outcome{}, err
	}
	var f findings.Findings
	count.fill(&f, run)
	s := &f.Summary
	outcome := findings.Outcome{
		All: findings.Cohort{
			Evacuees: s.People.Evacuees, Safe: s.People.Safe, Trapped: s.People.Trapped,
			Casualties: s.People.Casualties, ClearanceS: s.ClearanceS, LastSafeS: s.LastSafeS,
		},
		Zones: zones[slotOf(0):], Groups: groups[:len(s.Groups)], SafeByMinute: safeByMinute(rows), TimedOut: run.TimedOut(),
	}
	for i, zone := range s.Zones {
		c := &outcome.Zones[i]
		c.Name, c.Evacuees, c.Safe, c.ClearanceS = zone.Name, zone.Evacuees, zone.Safe, zone.ClearanceS
	}
	for i, group := range s.Groups {
		c := &outcome.Groups[i]
		c.Name, c.Evacuees, c.Safe, c.ClearanceS = group.Name, group.Evacuees, group.Safe, group.ClearanceS
	}
	return outcome, nil
}

// addFate counts what the summary has only for the whole town.
func addFate(c *findings.Cohort, s *state.Sighting) {
	switch s.Status {
	case state.Safe:
		c.LastSafeS = max(c.LastSafeS, seconds(s.SafeAt))
	case state.Trapped:
		c.Trapped += int(s.People)
	case state.Casualty:
		c.Casualties += int(s.People)
	}
}

func safeByMinute(rows []findings.Minute) []int32 {
	for len(rows) > 1 && rows[len(rows)-1].Safe == rows[len(rows)-2].Safe {
		rows = rows[:len(rows)-1]
	}
	safe := make([]int32, len(rows))
	for minute, row := range rows {
		safe[minute] = int32(row.Safe)
	}
	return safe
}
