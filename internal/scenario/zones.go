package scenario

import "fmt"

const zoneExample = "{name: town, area: everywhere}"

func (z *Zone) keys() section {
	return section{
		{"name", "what the results call the zone", text{&z.Name}},
		{"area", "everywhere, a GeoJSON file, a bbox or a circle", required{&z.Area}},
		{"action", "what people are told to do",
			choice[bool]{&z.StayIndoors, []string{"evacuate", "stay-indoors"}, []bool{false, true}}},
		{"order", "the time of the order", custom(z.readOrder)},
		{"early", "the share who leave at the run's first order", unsupported{"remove it"}},
		{"compliance", "the share of households that obey", share(&z.Compliance)},
		{"transport", "whether every building calls for a bus", custom(readTransport)},
	}
}

func (s *Scenario) readZones(v value) {
	if v.refuseFile("zones") {
		return
	}
	if v.shape != scalar && len(v.children) == 0 {
		v.fail("there is no zone, so nobody is told to leave", "list at least one, such as %s", zoneExample)
		return
	}
	taken := names{}
	for i, item := range v.listItems(zoneExample) {
		zone := Zone{Name: fmt.Sprintf("zone %d", i+1), Compliance: 1, Place: item.place()}
		zone.keys().read(item)
		taken.claim(zone.Name, item, "zones")
		s.Zones = append(s.Zones, zone)
	}
}

func (z *Zone) readOrder(v value) {
	if v.child("after") != nil {
		v.failUnsupported("an order that waits for another zone", "give a time, such as 1h")
		return
	}
	seconds(&z.OrderS).read(v)
}

func readTransport(v value) {
	var transport bool
	flag{&transport}.read(v)
	if transport {
		v.failUnsupported("buses for a zone", "remove it, or write transport: false")
	}
}
