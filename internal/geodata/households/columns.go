package households

import (
	"maps"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/geodata/table"
	"github.com/clearway-sim/clearway/internal/geodata/vector"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

const (
	lonColumn = iota
	latColumn
	peopleColumn
	carsColumn
	petsColumn
	needsHelpColumn
	departColumn
	destinationColumn
	householdsColumn
	wktColumn
)

// headers lists what a file may call each column, our own name first.
var headers = [...][]string{
	lonColumn:         vector.LonHeaders,
	latColumn:         vector.LatHeaders,
	peopleColumn:      {"people"},
	carsColumn:        {"cars"},
	petsColumn:        {"pets"},
	needsHelpColumn:   {"needs_help"},
	departColumn:      {"depart", "depart_s"},
	destinationColumn: {"destination"},
	householdsColumn:  {"households"},
	wktColumn:         vector.WKTHeaders,
}

// columnsOf applies the scenario's names. A column that it names must exist, and serves no other purpose.
func columnsOf(file scenario.File) ([]table.Column, error) {
	var ours []string
	for _, names := range headers {
		ours = append(ours, names[0])
	}
	claimed := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(file.Columns)) {
		if !slices.Contains(ours, name) {
			problem := file.Place.Errorf("columns names %s, which is no field of a household", usertext.Quote(name))
			if nearest, ok := usertext.Nearest(name, ours); ok {
				return nil, problem.Fix("did you mean %s?", nearest)
			}
			return nil, problem.Fix("put one of %s before the colon, and the file's header after it",
				strings.Join(ours, ", "))
		}
		theirs := usertext.Fold(file.Columns[name])
		if other := claimed[theirs]; other != "" {
			return nil, file.Place.Errorf("columns reads both %s and %s from %s", other, name,
				usertext.Quote(file.Columns[name])).Fix("give each its own column")
		}
		claimed[theirs] = name
	}
	columns := make([]table.Column, len(headers))
	for i, name := range ours {
		column := table.Column{Name: name, Required: i == lonColumn || i == latColumn}
		if theirs, renamed := file.Columns[name]; renamed {
			column.Headers, column.Required = []string{theirs}, true
		} else {
			column.Headers = slices.DeleteFunc(slices.Clone(headers[i]), func(header string) bool {
				return claimed[usertext.Fold(header)] != ""
			})
		}
		columns[i] = column
	}
	for _, i := range []int{lonColumn, latColumn} {
		if file.Columns[ours[i]] == "" {
			columns[i].Unless = columns[wktColumn].Headers
		}
	}
	return columns, nil
}
