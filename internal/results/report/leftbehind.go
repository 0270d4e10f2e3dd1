package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/words"
)

const mostStreets = 5

// reason is the evacuees who are not safe for one reason.
type reason struct {
	findings.LeftBehind
	State string
	// Where names the streets with the most of them, or is empty.
	Where string
}

var stateOfOutcome = map[string]string{
	"trapped": "No way out", "waiting": "Still waiting", "moving": "Still on their way",
}

func reasons(f *findings.Findings) []reason {
	var list []reason
	for _, left := range f.Summary.LeftBehind {
		list = append(list, reason{left, cmp.Or(stateOfOutcome[left.Outcome], left.Outcome), where(f.Stranded, left)})
	}
	return list
}

func where(stranded []findings.Stranded, left findings.LeftBehind) string {
	onStreet := map[string]int{}
	for _, s := range stranded {
		if s.Reason == left.Reason && s.Street != "" {
			onStreet[s.Street] += s.People
		}
	}
	streets := slices.SortedFunc(maps.Keys(onStreet), func(a, b string) int {
		return cmp.Or(cmp.Compare(onStreet[b], onStreet[a]), strings.Compare(a, b))
	})
	var parts []string
	elsewhere := left.People
	for _, street := range streets[:min(len(streets), mostStreets)] {
		parts = append(parts, street+" ("+words.Count(onStreet[street])+")")
		elsewhere -= onStreet[street]
	}
	text := strings.Join(parts, ", ")
	if text != "" && elsewhere > 0 {
		text += ", and " + words.Count(elsewhere) + " elsewhere"
	}
	return text
}
