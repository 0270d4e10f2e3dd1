package scenario

import "testing"

const threeZones = `map: a
zones:
- {name: harbour, area: everywhere}
- {name: hill, area: everywhere}
- {name: heath, area: everywhere}`

func TestAnOrderMayWaitForAZoneListedBeforeOrAfterIt(t *testing.T) {
	same(t, []Zone{
		{Name: "harbour", Area: everywhere, Compliance: 1, After: &Trigger{2, 0.9}, Early: 0.1},
		{Name: "hill", Area: everywhere, Compliance: 1, After: &Trigger{0, 1}},
		{Name: "heath", Area: everywhere, Compliance: 1, Transport: true},
	}, mustParse(t, threeZones, "zones.harbour={order: {after: heath}, early: 10%}",
		"zones.hill.order={after: harbour, share: 100%}", "zones.heath.transport=true").Zones)
}

func TestAnOrderThatCouldNeverComeIsRefused(t *testing.T) {
	for _, c := range [][]string{
		{`did you mean "harbour"`, "zones.hill.order={after: habrour}"},
		{`no zone called "B"; use one of "harbour", "heath"`, "zones.hill.order={after: B}"},
		{`"hill" waits for itself`, "zones.hill.order={after: hill}"},
		{"after is missing", "zones.hill.order={share: 0.5}"},
		{"expected text", "zones.hill.order={after: [heath]}"},
		{"above 0", "zones.hill.order={after: heath, share: 0}"},
		{`"heath" stays indoors`, "zones.hill.order={after: heath}", "zones.heath.action=stay-indoors"},
		{`loop: "heath" after "harbour" after "hill" after "heath"`,
			"zones.0.order={after: hill}", "zones.1.order={after: heath}", "zones.2.order={after: harbour}"},
		{`loop: "hill" after "harbour" after "hill";`,
			"zones.0.order={after: hill}", "zones.1.order={after: harbour}", "zones.2.order={after: hill}"},
	} {
		refuses(t, c[0], threeZones, c[1:]...)
	}
	refuses(t, "list it under zones", least, "zones.A.order={after: B}")
}
