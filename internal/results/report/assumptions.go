package report

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

type topic struct {
	Name  string
	Items []findings.Assumption
}

// byTopic keeps the topics in the order in which each first appears.
func byTopic(assumptions []findings.Assumption) []topic {
	var topics []topic
	for _, a := range assumptions {
		i := slices.IndexFunc(topics, func(t topic) bool { return t.Name == a.Topic })
		if i < 0 {
			i, topics = len(topics), append(topics, topic{Name: a.Topic})
		}
		topics[i].Items = append(topics[i].Items, a)
	}
	return topics
}
