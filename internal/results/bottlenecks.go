package results

import (
	"cmp"
	"math"
	"slices"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/sim/traffic"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

const mostBottlenecks = 20

// bottlenecks ranks the ways by the delay that their links cause.
func bottlenecks(t *town.Town, usage []traffic.Usage) []findings.Bottleneck {
	type culprit struct {
		way    int64
		caused int64
		worst  roads.LinkID
	}
	var culprits []culprit
	index := map[int64]int{}
	for l := range roads.LinkID(len(usage)) {
		if usage[l].DelayCaused == 0 {
			continue
		}
		way := t.Net.Way(l).ID
		i, known := index[way]
		if !known {
			i, index[way] = len(culprits), len(culprits)
			culprits = append(culprits, culprit{way: way, worst: l})
		}
		c := &culprits[i]
		if c.caused += usage[l].DelayCaused; usage[l].DelayCaused > usage[c.worst].DelayCaused {
			c.worst = l
		}
	}
	slices.SortFunc(culprits, func(a, b culprit) int {
		return cmp.Or(cmp.Compare(b.caused, a.caused), cmp.Compare(a.way, b.way))
	})
	list := []findings.Bottleneck{}
	for _, c := range culprits[:min(len(culprits), mostBottlenecks)] {
		if hours(c.caused) == 0 {
			break
		}
		queue, head := t.Plan.Narrowest(c.worst), t.Net.From(c.worst)
		if queue.ExitHeadway > queue.EntryHeadway {
			head = t.Net.To(c.worst) // Its signal holds the queue.
		}
		b := findings.Bottleneck{
			Way: c.way, Name: t.Net.Way(c.worst).Name, At: lonLat(t.Net.Junctions[head].At),
			CapacityVehH: int(math.Round(queue.CapacityVehH())), DelayCausedVehH: hours(c.caused),
		}
		if b.Name == "" {
			b.Near = t.Net.NameNear(c.worst.Street())
		}
		list = append(list, b)
	}
	return list
}
