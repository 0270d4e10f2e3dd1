package scenario

const (
	defaultWalkMps    = 1.22
	defaultElderlyMps = 0.9
	minWalkMps        = 0.2
	maxWalkMps        = 3
)

func defaultResponse() Response {
	return Response{
		Departure:  presets()[0],
		ToShelter:  0.06,
		WalkSpeed:  WalkSpeed{MeanMps: defaultWalkMps, SDMps: 0.2, ElderlyMps: defaultElderlyMps},
		WalkLimitM: 1500,
	}
}

func (r *Response) keys() section {
	return section{
		{"departure", "the delay between an order and leaving", &r.Departure},
		{"shadow", "households near the ordered zones that leave unasked", &r.Shadow},
		{"to_shelter", "the share of drivers who choose a shelter over an exit", share(&r.ToShelter)},
		{"walk_speed", "how fast people walk, in metres a second", &r.WalkSpeed},
		{"walk_limit", "the distance beyond which people wait for a bus", quantity{
			into: &r.WalkLimitM, measure: distanceMeasure, high: 500_000, limits: "from 0 to 500km",
		}},
	}
}

func (s *Shadow) keys() section {
	return section{
		{"share", "the share of nearby households that leave", share(&s.Share)},
		{"within", "how far from the ordered zones' edge they live", metres(&s.WithinM)},
	}
}

func (s *Shadow) read(v value) {
	on, isFlag := parseFlag(v.text)
	if isFlag && !on {
		return
	}
	*s = Shadow{Share: 0.2, WithinM: 2000}
	if !isFlag {
		s.keys().read(v)
	}
}

func walkSpeed(into *float64) quantity {
	return number(into, minWalkMps, maxWalkMps, "metres a second")
}

func (w *WalkSpeed) keys() section {
	return section{
		{"mean", "the mean speed", walkSpeed(&w.MeanMps)},
		{"sd", "its standard deviation", number(&w.SDMps, 0, 1, "metres a second")},
		{"elderly", "the mean speed of the elderly", walkSpeed(&w.ElderlyMps)},
	}
}

func (w *WalkSpeed) read(v value) {
	if v.shape != mapping {
		walkSpeed(&w.MeanMps).read(v)
		w.SDMps, w.ElderlyMps = 0, w.MeanMps
		return
	}
	if found := w.keys().fields(v); !found.has("elderly") {
		w.ElderlyMps = max(minWalkMps, defaultElderlyMps*(w.MeanMps/defaultWalkMps))
	}
}
