package households

import (
	"math"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

const (
	maxPeople  = 1000
	maxCars    = 100
	maxPets    = 100
	maxDepartS = 7 * 24 * 60 * 60
)

// readRow records every problem of the row. What it returns counts only if there is none.
func (r *reader) readRow() Row {
	before := len(r.problems)
	row := Row{
		// The point comes first, because it shows which decimal mark the other cells have.
		At:         r.point(),
		Line:       int32(r.table.Line()),
		People:     int16(r.count(peopleColumn, 1, maxPeople)),
		Cars:       int16(r.count(carsColumn, -1, maxCars)),
		Pets:       int16(r.count(petsColumn, 0, maxPets)),
		NeedsHelp:  int16(r.count(needsHelpColumn, -1, maxPeople)),
		DepartS:    r.number(departColumn, -1, maxDepartS, "the seconds after the order"),
		Households: int32(r.count(householdsColumn, 1, scenario.MaxPeople)),
	}
	if row.NeedsHelp > row.People && len(r.problems) == before {
		r.problems = append(r.problems, r.table.Place(needsHelpColumn).
			Errorf("%d need help in a household of %d", row.NeedsHelp, row.People).
			Fix("count them among the household's people too"))
	}
	return row
}

func (r *reader) point() geo.Point {
	lon, err := r.table.Degrees(lonColumn)
	var lat float64
	if err == nil {
		lat, err = r.table.Degrees(latColumn)
	}
	if err != nil {
		r.problems = append(r.problems, err)
		return geo.Point{}
	}
	p, ok := geo.FromDegrees(lon, lat)
	if !ok {
		r.problems = append(r.problems, r.offEarth(lon, lat))
	}
	return p
}

func (r *reader) offEarth(lon, lat float64) error {
	problem := r.rowPlace().Errorf("longitude %s and latitude %s are not on the earth",
		r.table.Text(lonColumn), r.table.Text(latColumn))
	if _, fits := geo.FromDegrees(lat, lon); fits {
		problem.Cause += ", but would be if swapped"
		return problem.Fix("swap the two columns' headers")
	}
	if math.Abs(lon) > 360 || math.Abs(lat) > 360 {
		problem.Cause += ", and look like metres or feet"
		return problem.Fix("export the points in WGS 84 degrees (EPSG:4326)")
	}
	return problem.Fix("give a longitude from -180 to 180 and a latitude from -90 to 90")
}

// number returns blank for a cell that is blank or bad.
func (r *reader) number(column int, blank, most float64, what string) float64 {
	if r.table.Blank(column) {
		return blank
	}
	x, err := r.table.Number(column)
	if err == nil && (x < 0 || x > most) {
		err = r.table.Place(column).Errorf("%s is out of range", usertext.Quote(r.table.Text(column))).
			Fix("give %s, from 0 to %.0f", what, most)
	}
	if err != nil {
		r.problems = append(r.problems, err)
		return blank
	}
	return x
}

func (r *reader) count(column int, blank, most float64) int {
	if r.table.Blank(column) {
		return int(blank)
	}
	x := r.number(column, blank, most, "a whole number")
	if float64(int(x)) != x {
		r.problems = append(r.problems, r.table.Place(column).
			Errorf("%s is not a whole number", usertext.Quote(r.table.Text(column))).Fix("round it"))
	}
	return int(x)
}
