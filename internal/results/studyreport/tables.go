package studyreport

import (
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/compare"
)

// table has a column for each of Columns, under each of Over if there are any.
type table struct {
	Corner        string
	Over, Columns []string
	Rows          []row
}

type row struct {
	Name  string
	Cells []cell
}

// mostAcross is the most pairs of columns that fit a printed page.
const mostAcross = 4

// crossTables sets out the 90% and 100% times, in as many tables as their width needs.
func crossTables(corner string, rows, over []string, pair func(row, column int) []cell) []table {
	var tables []table
	first := 0
	for chunk := range slices.Chunk(over, mostAcross) {
		t := table{Corner: corner, Over: chunk, Columns: slices.Repeat([]string{"90%", "100%"}, len(chunk))}
		for r, name := range rows {
			t.Rows = append(t.Rows, row{Name: name})
			for c := range chunk {
				t.Rows[r].Cells = append(t.Rows[r].Cells, pair(r, first+c)...)
			}
		}
		tables, first = append(tables, t), first+len(chunk)
	}
	return tables
}

// matrixTables has the first axis down the side, and each combination of the others across.
func matrixTables(s *compare.Study) []table {
	if len(s.Axes) < 2 {
		return nil
	}
	side := s.Axes[0]
	over := make([]string, len(s.Variants)/len(side.Variants))
	for i := range over {
		over[i] = strings.Join(s.Variants[i].Parts[1:], " / ")
	}
	return crossTables(side.Name, side.Variants, over, func(r, c int) []cell {
		v := &s.Variants[r*len(over)+c]
		return clearanceCells(v, &v.All)
	})
}

// partTables has zones or groups down the side, and variants across. It is nil if they would repeat the whole.
func partTables(s *compare.Study, corner string, parts func(*compare.Variant) []compare.Figures) []table {
	var rows, over []string
	var split []*compare.Variant
	var byName []map[string]*compare.Figures
	listed, several := map[string]bool{}, false
	for i := range s.Variants {
		v := &s.Variants[i]
		named := map[string]*compare.Figures{}
		for j := range parts(v) {
			part := &parts(v)[j]
			if named[part.Name] = part; hasEvacuees(part) && !listed[part.Name] {
				rows, listed[part.Name] = append(rows, part.Name), true
			}
			several = several || hasEvacuees(part) && *part.Evacuees.Mean != *v.All.Evacuees.Mean
		}
		if len(named) > 0 {
			split, over, byName = append(split, v), append(over, v.Name), append(byName, named)
		}
	}
	if !several {
		return nil
	}
	return crossTables(corner, rows, over, func(r, c int) []cell {
		if part := byName[c][rows[r]]; part != nil {
			return clearanceCells(split[c], part)
		}
		return []cell{{Value: absent}, {Value: absent}}
	})
}

func hasCasualties(s *compare.Study) bool {
	return slices.ContainsFunc(s.Variants, func(v compare.Variant) bool { return *v.All.Casualties.Max > 0 })
}

func variantTable(s *compare.Study) table {
	t := table{Corner: "Variant", Columns: []string{"Evacuees", "Half out", "90% out", "100% out", "Left behind"}}
	withCasualties := hasCasualties(s)
	if withCasualties {
		t.Columns = append(t.Columns, "Of them, casualties")
	}
	for i := range s.Variants {
		v := &s.Variants[i]
		cells := []cell{meanCell(v.All.Evacuees, headcount), timeCell(v, &v.All, v.All.P50S)}
		cells = append(append(cells, clearanceCells(v, &v.All)...), meanCell(v.All.LeftBehind, headcount))
		if withCasualties {
			cells = append(cells, meanCell(v.All.Casualties, headcount))
		}
		t.Rows = append(t.Rows, row{v.Name, cells})
	}
	return t
}

func differenceTable(s *compare.Study, of func(*compare.Variant) *compare.Differences) *table {
	t := &table{Corner: "Variant", Columns: []string{"90% out", "Last out", "Left behind"}}
	for i := 1; i < len(s.Variants); i++ {
		d := of(&s.Variants[i])
		t.Rows = append(t.Rows, row{s.Variants[i].Name, []cell{
			differenceCell(d.P90S, span), differenceCell(d.LastSafeS, span), differenceCell(d.LeftBehind, headcount),
		}})
	}
	return t
}
