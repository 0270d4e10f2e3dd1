package sim_test

import (
	"testing"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

func twoZones(second string) string {
	return eastExit + "zones:\n  - {name: first, order: 10m, " + circle(0, 0, 300) + "}\n" +
		"  - {name: second, " + second + ", " + circle(-2000, 0, 300) + "}\n"
}

func TestAnOrderWaitsUntilItsShareOfAnotherZoneIsSafe(t *testing.T) {
	for share, wantS := range map[string]float64{"50%": 800, "75%": 1700, "76%": 2700} {
		onHighRoad(t, func(t *testing.T, s *sketch) {
			s.Homes(-2000, 0, "cars=1 depart=100")
			s.Homes(0, 0, "people=2 cars=1 depart=100")
			s.Homes(0, 0, "cars=1 depart=1000")
			s.Homes(0, 0, "cars=1 depart=2000")
			o := finish(t, s.Town(twoZones("order: {after: first, share: "+share+"}")))
			between(t, "the order after "+share, o.Zones[1].OrderS, wantS-1, wantS+beatS+1)
			near(t, "the departure", o.people[0].DepartS, o.Zones[1].OrderS+100, 1)
		})
	}
}

func TestAWaitingOrderIsGivenOnceNobodyOfTheOtherZoneCanGetFurther(t *testing.T) {
	s := wideRoad(t)
	s.Homes(0, 0, "people=4 needs_help=3 cars=1 depart=100")
	s.Homes(-2000, 0, "cars=1 depart=100")
	o := finish(t, s.Town(twoZones("order: {after: first}")))
	near(t, "the order", o.Zones[1].OrderS, 800, beatS+1)
	equal(t, "the second zone's safe", o.Zones[1].Safe, 1)
}

func TestAnOrderThatWaitsOnAnEmptyZoneFollowsItsOrder(t *testing.T) {
	s := wideRoad(t)
	s.Homes(-2000, 0, "cars=1 depart=100")
	near(t, "the order", finish(t, s.Town(twoZones("order: {after: first}"))).Zones[1].OrderS, 600, beatS+1)
}

func TestAnOrderIsNeverGivenIfTheOtherZoneIsNotOutInTime(t *testing.T) {
	s := wideRoad(t)
	s.Homes(0, 0, "cars=1 depart=7200")
	s.Homes(-2000, 0, "cars=1 depart=100")
	o := finish(t, s.Town(twoZones("order: {after: first}")+"duration: 1h"))
	equal(t, "the order", o.Zones[1].OrderS, -1)
	equal(t, "the people", o.People, findings.People{Total: 2, Stayed: 1, Evacuees: 1, Waiting: 1})
}

func TestAShareLeavesEarlyOnTheRunsFirstOrder(t *testing.T) {
	for _, order := range []string{"2h", "{after: first}"} {
		s := wideRoad(t)
		s.Homes(-2000, 0, "households=1000 cars=1 depart=100")
		s.Homes(0, 0, "cars=1 depart=3000")
		o := finish(t, s.Town(twoZones("early: 30%, order: "+order)))
		leaving := func(atS float64) int {
			return o.count(func(p findings.Person) bool { return p.DepartS > atS-1 && p.DepartS < atS+1 })
		}
		near(t, "those who leave on the first order", float64(leaving(700)), 300, 45)
		equal(t, "those who wait for their own", leaving(o.Zones[1].OrderS+100), 1000-leaving(700))
		equal(t, "the zone's evacuees", o.Zones[1].Evacuees, 1000)
	}
}
