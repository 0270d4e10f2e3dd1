package roads

// NameNear returns the name of a street, or else of the fewest turns from it that has one. It may be empty.
func (n *Network) NameNear(s StreetID) string {
	const mostLooked = 200
	open, seen := []StreetID{s}, map[StreetID]bool{s: true}
	for i := 0; i < min(len(open), mostLooked); i++ {
		street := &n.Streets[open[i]]
		if street.Way.Name != "" {
			return street.Way.Name
		}
		for _, end := range street.Ends {
			for _, l := range n.Leaving(end) {
				if !seen[l.Street()] {
					open, seen[l.Street()] = append(open, l.Street()), true
				}
			}
		}
	}
	return ""
}
