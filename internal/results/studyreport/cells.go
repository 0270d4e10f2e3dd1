package studyreport

import (
	"fmt"
	"math"
	"strconv"

	"github.com/clearway-sim/clearway/internal/results/compare"
	"github.com/clearway-sim/clearway/internal/words"
)

// cell is a figure in a table, with a line under it.
type cell struct {
	Value, Note string
	// Bad marks a time that was not reached, and Clear a difference whose interval leaves out zero.
	Bad, Clear bool
}

const absent = "–"

// hoursAndMinutes rounds up, so that it never understates.
func hoursAndMinutes(seconds float64) string {
	minutes := int(math.Ceil(seconds / 60))
	return fmt.Sprintf("%d:%02d", minutes/60, minutes%60)
}

// span spells the size of a difference, to the nearest minute from ten minutes up, and more finely below.
func span(seconds float64) string {
	if seconds = math.Abs(seconds); seconds >= 600 {
		return words.Duration(60 * math.Round(seconds/60))
	} else if seconds < 0.95 {
		return strconv.FormatFloat(seconds, 'g', 1, 64) + " s"
	}
	return words.Duration(math.Round(seconds))
}

func headcount(people float64) string {
	if people = math.Abs(people); people == math.Floor(people) {
		return words.Count(int(people))
	}
	return words.Amount(people)
}

func signed(x float64, size func(float64) string) string {
	switch {
	case x > 0:
		return "+" + size(x)
	case x < 0:
		return "−" + size(x)
	}
	return "0"
}

// meanCell gives the range too, unless it would read as one value.
func meanCell(e compare.Estimate, spell func(float64) string) cell {
	c := cell{Value: spell(*e.Mean)}
	if least, most := spell(*e.Min), spell(*e.Max); least != most {
		c.Note = least + "–" + most
	}
	return c
}

// timeCell says "Never" only if every run went on until nothing more could happen.
func timeCell(v *compare.Variant, f *compare.Figures, e compare.Estimate) cell {
	switch {
	case !hasEvacuees(f):
		return cell{Value: absent, Note: "no evacuees"}
	case e.Mean != nil:
		return meanCell(e, hoursAndMinutes)
	case e.Reached > 0:
		return cell{Value: "Not always", Note: fmt.Sprintf("%d of %d runs", e.Reached, len(v.Runs)), Bad: true}
	case v.TimedOut > 0:
		return cell{Value: "Not reached", Note: "time ran out", Bad: true}
	}
	return cell{Value: "Never", Bad: true}
}

// clearanceCells gives the 90% and 100% times. Where some cannot get out, it says when the rest have.
func clearanceCells(v *compare.Variant, f *compare.Figures) []cell {
	most, all := timeCell(v, f, f.P90S), timeCell(v, f, f.P100S)
	if all.Note == "" && all.Bad && f.LastSafeS.Mean != nil {
		all.Note = "last out " + hoursAndMinutes(*f.LastSafeS.Mean)
	}
	return []cell{most, all}
}

func differenceCell(e compare.Estimate, size func(float64) string) cell {
	if e.Mean == nil {
		return cell{Value: absent, Note: "not comparable"}
	}
	c := cell{Value: signed(*e.Mean, size), Clear: e.IsClear()}
	switch {
	case e.Interval == nil:
	case *e.Min == *e.Max:
		c.Note = "in every run"
	default:
		c.Note = signed(e.Interval[0], size) + " to " + signed(e.Interval[1], size)
	}
	return c
}
