package roads

import "github.com/clearway-sim/clearway/internal/geodata/streetmap"

// possible lists, by state, the turns that a mode might take from it. A turn is the state that it leads to, with the
// bit restricted if it goes from a public link through a gate or onto a private link.
type possible = lists[State]

const restricted State = 1 << 30

func (n *Network) possibleTurns(mode Mode, rules []Rules, sites Sites) possible {
	// Read from here, these cost no trip to the street and then its way.
	atShelter, isBarred := make([]bool, len(n.Junctions)), make([]bool, len(n.Streets))
	for _, j := range sites.Shelters {
		atShelter[j] = true
	}
	for s := range n.Streets {
		isBarred[s] = mode.Access(n.Streets[s].Way) == streetmap.Barred
	}
	turns := newLists[State](n.States(), n.mostTurns())
	for s := range State(n.States()) {
		link := n.LinkOf(s)
		barred := isBarred[link.Street()]
		if mode == Car && barred || mode == Foot && int(s) >= n.Links() {
			turns.endList()
			continue
		}
		junction := n.To(link)
		gate := mode.Gate(&n.Junctions[junction].Node)
		deadEnd, closure := true, false
		for _, l := range n.Leaving(junction) {
			if l == link.Reverse() || gate == streetmap.Barred || !barred && isBarred[l.Street()] {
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
			if !rules[link].IsPrivate(mode) && (gated || rules[l].IsPrivate(mode)) {
				to |= restricted
			}
			turns.add(to)
			deadEnd = deadEnd && to >= restricted
		}
		if back := link.Reverse(); rules[back].Serves(mode) && (mode == Foot || deadEnd || closure || atShelter[junction]) {
			turns.add(State(back))
		}
		turns.endList()
	}
	return turns
}

// reverse lists, in order, the states that turn into each. A turn keeps its mark.
func reverse(after *possible) possible {
	before := possible{make([]int32, len(after.starts)), make([]State, len(after.items))}
	for _, to := range after.items {
		before.starts[to&^restricted]++
	}
	for s := 1; s < len(before.starts); s++ {
		before.starts[s] += before.starts[s-1]
	}
	for from := int32(len(after.starts)) - 2; from >= 0; from-- {
		for _, to := range after.of(from) {
			start := &before.starts[to&^restricted]
			*start--
			before.items[*start] = State(from) | to&restricted
		}
	}
	return before
}

// mostTurns counts those from every link into every link at its end.
func (n *Network) mostTurns() (turns int) {
	for j := range JunctionID(len(n.Junctions)) {
		turns += len(n.Leaving(j)) * len(n.Leaving(j))
	}
	return turns
}

// sift keeps, in place, the turns that pass a test, and takes off their marks.
func sift(turns possible, isKept func(list, item, mark State) bool) lists[State] {
	kept, first := int32(0), int32(0)
	for list, end := range turns.starts[1:] {
		for _, turn := range turns.items[first:end] {
			if isKept(State(list), turn&^restricted, turn&restricted) {
				turns.items[kept] = turn &^ restricted
				kept++
			}
		}
		turns.starts[list+1], first = kept, end
	}
	return lists[State]{turns.starts, turns.items[:kept]}
}
