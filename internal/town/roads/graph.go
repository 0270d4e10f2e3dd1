package roads

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/geodata/streetmap"
)

// Sites lists the junctions where one mode reaches safety.
type Sites struct{ Exits, Shelters []JunctionID }

// Graph holds the turns towards safety that one mode may take while one set of rules holds.
type Graph struct {
	Turns
	// gates counts the gates and private roads that must be entered to reach safety, closures aside.
	gates []uint8
}

const unreached = 255

// LeadsToSafety reports whether some exit or shelter lies beyond the end of l, closures aside.
func (g *Graph) LeadsToSafety(l LinkID) bool { return g.gates[l] != unreached }

// BehindGate reports whether the way to safety from the end of l enters a gate or a private road.
func (g *Graph) BehindGate(l LinkID) bool { return g.gates[l] > 0 }

// Reach marks the states that can be reached from the given links.
func (g *Graph) Reach(from []LinkID) []bool {
	return spread(&g.after, from, anywhere)
}

type turn struct {
	from, to State
	// restricted marks a turn from a public link through a gate or onto a private link.
	restricted bool
}

// Graph works out the turns for a mode, under rules with no closures.
//
// The map does not say who lives behind a gate, so the network does: a restricted turn is open only to those with no
// way to safety that has fewer of them, and never to anyone who could have come from a main road.
func (n *Network) Graph(mode Mode, rules []Rules, sites Sites) *Graph {
	turns := n.possibleTurns(mode, rules, sites)
	var mainRoads []LinkID
	for l := range LinkID(n.Links()) {
		if IsMain(n.Way(l)) && rules[l].Serves(mode) && mode.Access(n.Way(l)) != streetmap.Barred {
			mainRoads = append(mainRoads, l)
		}
	}
	public := n.listAfter(slices.DeleteFunc(slices.Clone(turns), func(t turn) bool { return t.restricted }))
	outside := spread(&public, mainRoads, anywhere)
	turns = slices.DeleteFunc(turns, func(t turn) bool { return t.restricted && outside[t.from] })

	g := &Graph{gates: n.countGates(turns, sites, outside)}
	g.Turns = n.listTurns(slices.DeleteFunc(turns, func(t turn) bool {
		before, after := g.gates[t.from], g.gates[t.to]
		return after == unreached || after > before || t.restricted && after == before
	}))
	return g
}

// Closing returns the graph with the closures of some rules, which are otherwise those that it was made for.
// Nothing turns into a closed link, and cars may turn round before one. This costs a tenth of a new graph.
func (g *Graph) Closing(n *Network, mode Mode, rules []Rules) *Graph {
	turns := make([]turn, 0, len(g.after.items))
	for s := range State(len(g.gates)) {
		for _, to := range g.After(s) {
			if rules[n.LinkOf(to)].Admits(mode) {
				turns = append(turns, turn{from: s, to: to})
			}
		}
		if g.gates[s] == unreached {
			continue
		}
		back := n.LinkOf(s).Reverse()
		blocked := func(l LinkID) bool { return rules[l].Blocks(mode) && mode.Access(n.Way(l)) != streetmap.Barred }
		if g.gates[back] <= g.gates[s] && rules[back].Admits(mode) && slices.ContainsFunc(n.Leaving(n.From(back)), blocked) {
			turns = append(turns, turn{from: s, to: State(back)})
		}
	}
	return &Graph{n.listTurns(turns), g.gates}
}

// possibleTurns lists turns in order of the state that they leave.
func (n *Network) possibleTurns(mode Mode, rules []Rules, sites Sites) []turn {
	atShelter := map[JunctionID]bool{}
	for _, j := range sites.Shelters {
		atShelter[j] = true
	}
	turns := make([]turn, 0, 3*n.Links())
	for s := range State(n.States()) {
		link := n.LinkOf(s)
		barred := mode.Access(n.Way(link)) == streetmap.Barred
		if mode == Car && barred || mode == Foot && int(s) >= n.Links() {
			continue
		}
		junction := n.To(link)
		gate := mode.Gate(&n.Junctions[junction].Node)
		deadEnd, closure := true, false
		for _, l := range n.Leaving(junction) {
			if l == link.Reverse() || gate == streetmap.Barred || !barred && mode.Access(n.Way(l)) == streetmap.Barred {
				continue
			}
			closure = closure || rules[l].Blocks(mode)
			to := State(l)
			if mode == Car {
				to = n.bans.turn(s, l)
			}
			if to == forbidden || !rules[l].Serves(mode) {
				continue
			}
			gated := gate == streetmap.Private && (rules[link]|rules[l])&Opened == 0
			restricted := !rules[link].IsPrivate(mode) && (gated || rules[l].IsPrivate(mode))
			turns = append(turns, turn{s, to, restricted})
			deadEnd = deadEnd && restricted
		}
		if back := link.Reverse(); rules[back].Serves(mode) && (mode == Foot || deadEnd || closure || atShelter[junction]) {
			turns = append(turns, turn{from: s, to: State(back)})
		}
	}
	return turns
}

func anywhere(State) bool { return true }

// spread marks the allowed states that turns lead to from the given ones.
func spread[From LinkID | State](after *lists[State], from []From, allowed func(State) bool) []bool {
	reached := make([]bool, len(after.starts)-1)
	var open []State
	visit := func(s State) {
		if !reached[s] && allowed(s) {
			reached[s] = true
			open = append(open, s)
		}
	}
	for _, l := range from {
		visit(State(l))
	}
	for i := 0; i < len(open); i++ {
		for _, next := range after.of(int32(open[i])) {
			visit(next)
		}
	}
	return reached
}

// countGates finds the fewest restricted turns between each state and safety.
func (n *Network) countGates(turns []turn, sites Sites, outside []bool) []uint8 {
	before := groupBy(n.States(), len(turns), func(i int) (int32, int32) { return int32(turns[i].to), int32(i) })
	gates := slices.Repeat([]uint8{unreached}, n.States())
	search := func(open []State) {
		for count := uint8(0); len(open) > 0 && count < unreached; count++ {
			var beyond []State
			for len(open) > 0 {
				s := open[len(open)-1]
				open = open[:len(open)-1]
				if gates[s] != unreached {
					continue
				}
				gates[s] = count
				for _, i := range before.of(int32(s)) {
					if t := turns[i]; t.restricted {
						beyond = append(beyond, t.from)
					} else if gates[t.from] == unreached {
						open = append(open, t.from)
					}
				}
			}
			open = beyond
		}
	}
	// A shelter inside an estate comes last: it can fill, so it must not take away the residents' right to their gate.
	sheltered := n.Arriving(sites.Shelters)
	public := slices.DeleteFunc(slices.Clone(sheltered), func(s State) bool { return !outside[s] })
	search(append(n.Arriving(sites.Exits), public...))
	search(sheltered)
	return gates
}

// Arriving returns the states whose links end at any of the junctions.
func (n *Network) Arriving(junctions []JunctionID) []State {
	var states []State
	for _, j := range junctions {
		for _, l := range n.Leaving(j) {
			states = append(states, State(l.Reverse()))
		}
	}
	for s := State(n.Links()); int(s) < n.States(); s++ {
		if slices.Contains(junctions, n.To(n.LinkOf(s))) {
			states = append(states, s)
		}
	}
	return states
}
