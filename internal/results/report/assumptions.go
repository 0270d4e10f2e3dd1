package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

type topic struct {
	Name  string
	Items []findings.Assumption
}

// measure matches a number with its unit, which should not be split between lines.
var measure = regexp.MustCompile(`\d (h \d+ min|min \d+ s|h|min|s|km)\b`)

func unbreakable(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

// byTopic keeps the topics in the order in which each first appears.
func byTopic(assumptions []findings.Assumption) []topic {
	var topics []topic
	for _, a := range assumptions {
		i := slices.IndexFunc(topics, func(t topic) bool { return t.Name == a.Topic })
		if i < 0 {
			i, topics = len(topics), append(topics, topic{Name: a.Topic})
		}
		a.Value = measure.ReplaceAllStringFunc(a.Value, unbreakable)
		topics[i].Items = append(topics[i].Items, a)
	}
	return topics
}
