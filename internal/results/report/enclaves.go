package report

import "github.com/clearway-sim/clearway/internal/results/findings"

const mostEnclaves = 6

// enclaves is the neighbourhoods with only one way out.
type enclaves struct {
	folded[findings.Enclave]
	Count, People, RestPeople int
}

func listEnclaves(s *findings.Summary) enclaves {
	list := enclaves{folded: foldAfter(s.OneWayOut, mostEnclaves), Count: len(s.OneWayOut)}
	for i, e := range s.OneWayOut {
		if list.People += e.People; i >= mostEnclaves {
			list.RestPeople += e.People
		}
	}
	return list
}
