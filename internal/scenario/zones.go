package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

const zoneExample = "{name: town, area: everywhere}"

// awaited is the zone that an order names, which may be listed further on.
type awaited struct {
	name string
	// source has no node unless the name was read.
	source value
}

func (a *awaited) read(v value) {
	if v.try(text{&a.name}) {
		a.source = v
	}
}

func (z *Zone) keys(after *awaited) section {
	return section{
		{"name", "what the results call the zone", text{&z.Name}},
		{"area", "everywhere, a file, a bbox or a circle", required{&z.Area}},
		{"action", "what people are told to do",
			choice[bool]{&z.StayIndoors, []string{"evacuate", "stay-indoors"}, []bool{false, true}}},
		{"order", "the time of the order, or the zone that it waits for", custom(func(v value) { z.readOrder(v, after) })},
		{"early", "the share who leave at the run's first order", share(&z.Early)},
		{"compliance", "the share of households that obey", share(&z.Compliance)},
		{"transport", "whether every building calls for a bus", flag{&z.Transport}},
	}
}

func (t *Trigger) keys(after *awaited) section {
	return section{
		{"after", "the name of the zone to wait for", required{after}},
		{"share", "the share of that zone that must be out", positiveShare(&t.Share)},
	}
}

func (s *Scenario) readZones(v value) {
	if v.namesFile() {
		s.readZoneFile(v)
		return
	}
	taken, items := names{}, v.listItems(zoneExample)
	waits := make([]awaited, len(items))
	for i, item := range items {
		zone := Zone{Name: fmt.Sprintf("zone %d", i+1), Compliance: 1, Place: item.place()}
		zone.keys(&waits[i]).read(item)
		taken.claim(zone.Name, item, "zones")
		s.Zones = append(s.Zones, zone)
	}
	s.linkOrders(waits)
}

func (z *Zone) readOrder(v value, after *awaited) {
	if v.shape != mapping {
		seconds(&z.OrderS).read(v)
		return
	}
	z.After = &Trigger{Zone: noZone, Share: 0.9}
	z.After.keys(after).read(v)
}

// noZone marks a trigger that is not linked yet, or that was refused.
const noZone = -1

// linkOrders links one trigger at a time and refuses the one that would close a loop, so each loop is named once.
func (s *Scenario) linkOrders(waits []awaited) {
	var zones []string
	for _, zone := range s.Zones {
		zones = append(zones, zone.Name)
	}
	for i, wait := range waits {
		v, quoted := wait.source, usertext.Quote(wait.name)
		if v.node == nil {
			continue
		}
		target := slices.Index(zones, wait.name)
		switch loop := s.chainOfWaits(target, i); {
		case target < 0:
			failUnknownZone(wait, slices.Delete(slices.Clone(zones), i, i+1))
		case target == i:
			v.fail("zone "+quoted+" waits for itself", "name another zone, or give a time, such as order: 1h")
		case s.Zones[target].StayIndoors:
			v.fail("zone "+quoted+" stays indoors, so it is never out", "name a zone that evacuates, or give a time")
		case loop != nil:
			v.fail("the orders wait in a loop: "+usertext.Quote(zones[i])+" after "+strings.Join(loop, " after "),
				"give one of these zones a time, such as order: 0s")
		default:
			s.Zones[i].After.Zone = target
		}
	}
}

// chainOfWaits returns the quoted names of the zones from one to another that it waits for, or nil if it does not.
func (s *Scenario) chainOfWaits(from, to int) []string {
	var chain []int
	for z := from; z != to; z = s.Zones[z].After.Zone {
		if z == noZone || s.Zones[z].After == nil {
			return nil
		}
		chain = append(chain, z)
	}
	var quoted []string
	for _, z := range append(chain, to) {
		quoted = append(quoted, usertext.Quote(s.Zones[z].Name))
	}
	return quoted
}

func failUnknownZone(wait awaited, others []string) {
	v, cause := wait.source, "there is no zone called "+usertext.Quote(wait.name)
	switch nearest, isNear := usertext.Nearest(wait.name, others); {
	case isNear:
		v.fail(cause, "did you mean %s?", usertext.Quote(nearest))
	case len(others) == 0:
		v.fail(cause, "list it under zones, or give a time, such as order: 1h")
	default:
		v.fail(cause, "use one of %s", usertext.QuoteAll(others))
	}
}
