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
	outside := spread(&turns, mainRoads, func(s State) bool { return s < restricted })
	into := reverse(&turns)
	g := &Graph{gates: n.countGates(&into, sites, outside)}
	isKept := func(from, to, mark State) bool {
		before, after := g.gates[from], g.gates[to]
		return after != unreached && (after < before || after == before && mark == 0) && (mark == 0 || !outside[from])
	}
	g.after = sift(turns, isKept)
	g.before = sift(into, func(to, from, mark State) bool { return isKept(from, to, mark) })
	return g
}

// Closing returns the graph with the closures of some rules, which are otherwise those that it was made for.
// Nothing turns into a closed link, and cars may turn round before one. This costs much less than a new graph.
func (g *Graph) Closing(n *Network, mode Mode, rules []Rules) *Graph {
	// Few links are blocked, so the junctions before them are found first.
	isBlocked := make([]bool, len(n.Junctions))
	for l := range LinkID(len(rules)) {
		if rules[l].Blocks(mode) && !n.Bars(l, mode) {
			isBlocked[n.From(l)] = true
		}
	}
	after := newLists[State](len(g.gates), len(g.after.items))
	for s := range State(len(g.gates)) {
		for _, to := range g.After(s) {
			if rules[n.LinkOf(to)].Admits(mode) {
				after.add(to)
			}
		}
		back := n.LinkOf(s).Reverse()
		if g.gates[s] != unreached && g.gates[back] <= g.gates[s] && rules[back].Admits(mode) && isBlocked[n.From(back)] {
			after.add(State(back))
		}
		after.endList()
	}
	return &Graph{Turns{reverse(&after), after}, g.gates}
}

func anywhere(State) bool { return true }

// spread marks the allowed states that turns lead to from the given ones.
func spread[From LinkID | State](after *lists[State], from []From, allowed func(State) bool) []bool {
	reached := make([]bool, len(after.starts)-1)
	open := make([]State, 0, len(reached))
	visit := func(s State) {
		if allowed(s) && !reached[s] {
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
func (n *Network) countGates(into *possible, sites Sites, outside []bool) []uint8 {
	gates := slices.Repeat([]uint8{unreached}, n.States())
	search := func(open []State) {
		for count := uint8(0); len(open) > 0 && count < unreached; count++ {
			var beyond []State
			open = slices.DeleteFunc(open, func(s State) bool { return gates[s] != unreached })
			for _, s := range open {
				gates[s] = count
			}
			for len(open) > 0 {
				s := open[len(open)-1]
				open = open[:len(open)-1]
				for _, turn := range into.of(int32(s)) {
					switch from := turn &^ restricted; {
					case gates[from] != unreached:
					case turn == from:
						gates[from], open = count, append(open, from)
					case !outside[from]:
						beyond = append(beyond, from)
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
	links := len(states)
	for _, j := range junctions {
		states = append(states, n.bans.begunBefore[j]...)
	}
	slices.Sort(states[links:])
	return states[:links+len(slices.Compact(states[links:]))]
}
