package roads

// Groups tells which of a set of numbered things have been joined, directly or through others.
type Groups []int32

// NewGroups returns count things, each alone.
func NewGroups(count int) Groups {
	g := make(Groups, count)
	for i := range g {
		g[i] = int32(i)
	}
	return g
}

// Leader returns the lowest member of i's group.
func (g Groups) Leader(i int32) int32 {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

// Join merges the groups of a and b.
func (g Groups) Join(a, b int32) {
	a, b = g.Leader(a), g.Leader(b)
	g[max(a, b)] = min(a, b)
}
