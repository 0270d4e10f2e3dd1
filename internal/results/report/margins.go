package report

import (
	"slices"

	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/report/svgmap"
	"github.com/clearway-sim/clearway/internal/words"
)

const mostMarginRows = 10

// marginRow is the buildings of one name or street that a hazard reaches at one time. It has the worst one's margin.
type marginRow struct {
	findings.Margin
	Buildings int
	Spare     string
	Late      bool
}

func marginRows(f *findings.Findings) []marginRow {
	type key struct {
		place   string
		hazardS float64
	}
	var rows []marginRow
	rowOf := map[key]int{}
	for _, m := range f.Margins {
		k := key{m.Place, m.HazardS}
		if i, known := rowOf[k]; known && m.Place != "" {
			row := &rows[i]
			row.Buildings, row.People, row.Caught = row.Buildings+1, row.People+m.People, row.Caught+m.Caught
			continue
		}
		rowOf[k], rows = len(rows), append(rows, marginRow{Margin: m, Buildings: 1, Late: svgmap.IsLate(&m)})
	}
	// Where anyone is caught, how many matters more than how soon they leave afterwards.
	slices.SortStableFunc(rows, func(a, b marginRow) int { return b.Caught - a.Caught })
	rows = rows[:min(len(rows), mostMarginRows)]
	for i := range rows {
		rows[i].Spare = spare(&f.Summary, rows[i].MarginS)
	}
	return rows
}

// spare rounds down, unlike other times, so that it never overstates.
func spare(s *findings.Summary, marginS *float64) string {
	switch {
	case marginS == nil && s.IsUnfinished():
		return "Not yet empty"
	case marginS == nil:
		return "Never empty"
	case *marginS < 0:
		return words.Duration(-*marginS) + " late"
	}
	return atLeast(*marginS)
}
