package scenario

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

func (f *ZoneFile) keys() section {
	keys := append(f.Source.keys(), nameField(),
		key{"evacuate", "the zones that leave: a list of names, or each name with its order", later{}})
	for _, k := range f.Usual.keys(nil) {
		if slices.Contains([]string{"early", "compliance", "transport"}, k.name) {
			keys = append(keys, k)
		}
	}
	return keys
}

func (s *Scenario) readZoneFile(v value) {
	s.ZoneFile = &ZoneFile{Usual: Zone{Compliance: 1, Place: v.place()}}
	s.ZoneFile.readWith(v, s.ZoneFile.keys(), "name_field", "name").readLater("evacuate", custom(s.readEvacuate))
}

func (s *Scenario) readEvacuate(v value) {
	items := v.oneOrMore()
	if v.shape == mapping {
		items = nil
		for _, child := range v.children {
			items = append(items, v.at(child.key, child))
		}
	}
	if len(items) == 0 {
		v.fail("it names no zone", "write [A, B] or {A: 0s, B: 1h}, or remove it to evacuate every zone")
	}
	taken, waits := names{}, make([]awaited, len(items))
	for i, item := range items {
		zone := s.ZoneFile.Usual
		if zone.Place = item.place(); v.shape == mapping {
			zone.Name = usertext.Compose(item.key)
			zone.readOrder(item, &waits[i])
		} else {
			text{&zone.Name}.read(item)
		}
		taken.claim(zone.Name, item, "zones")
		s.Zones = append(s.Zones, zone)
	}
	s.linkOrders(waits)
}
