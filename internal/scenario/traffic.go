package scenario

func defaultTraffic() Traffic {
	return Traffic{JamDensity: 133, CapacityDrop: 0.1, Reroute: 0.8, WeatherCapacity: 1, WeatherSpeed: 1}
}

func (t *Traffic) keys() section {
	return section{
		{"lane_capacity", "by-speed, by-class, or vehicles an hour for every lane", custom(t.readLaneCapacity)},
		{"jam_density", "how tightly a standing queue packs",
			number(&t.JamDensity, 20, 500, "vehicles per kilometre of lane")},
		{"capacity_drop", "the share of capacity lost once a queue forms", quantity{
			into: &t.CapacityDrop, measure: shareMeasure, high: 0.9, belowHigh: true, limits: "from 0 to below 0.9",
		}},
		{"reroute", "the share of drivers who follow current delays", share(&t.Reroute)},
		{"weather", "factors on every road's figures", section{
			{"capacity", "the factor on capacity", weatherFactor(&t.WeatherCapacity)},
			{"speed", "the factor on free speed", weatherFactor(&t.WeatherSpeed)},
		}},
		{"background", "traffic that is no part of the evacuation",
			unsupported{"remove it, or lower the capacity of the roads that it uses"}},
		{"junctions", "police or signal timing", unsupported{"remove it, or set the approaches' capacity under roads"}},
	}
}

func weatherFactor(into *float64) quantity {
	return quantity{
		into: into, measure: shareMeasure, low: 0.05, aboveLow: true, high: 1.5, limits: "above 0.05 and at most 1.5",
	}
}

func (t *Traffic) readLaneCapacity(v value) {
	if _, isNumber := parseDecimal(v.text); isNumber {
		t.CapacityRule = FixedCapacity
		vehiclesAnHour(&t.LaneVehH).read(v)
		return
	}
	switch {
	case v.is("by-speed"):
		t.CapacityRule = BySpeed
	case v.is("by-class"):
		t.CapacityRule = ByClass
	default:
		v.expected("a rule or a number", "by-speed, by-class or 1800")
	}
}
