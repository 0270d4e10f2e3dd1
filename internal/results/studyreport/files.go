// Package studyreport writes a study's results: a page for a decision maker, two tables and the figures as JSON.
package studyreport

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/clearway-sim/clearway/internal/results/compare"
	"github.com/clearway-sim/clearway/internal/results/files"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/outdir"
)

var outputs = [...]struct {
	name  string
	write func(io.Writer, *compare.Study) error
}{
	{"study.json", writeJSON}, {files.ReportName, writePage}, {"runs.csv", writeRuns}, {"zones.csv", writeZones},
}

// Names lists the files that Stage writes.
func Names() (names []string) {
	for _, output := range outputs {
		names = append(names, output.name)
	}
	return names
}

// Stage writes every file to the batch, and does not commit. The same study gives the same bytes.
func Stage(batch *outdir.Batch, s *compare.Study) error {
	for _, output := range outputs {
		if err := batch.Write(output.name, func(w io.Writer) error { return output.write(w, s) }); err != nil {
			return err
		}
	}
	return nil
}

func writeJSON(w io.Writer, s *compare.Study) error { return files.WriteJSON(w, s) }

func writeRuns(w io.Writer, s *compare.Study) error {
	return writeTable(w, s, "variant,seed,p50_s,p90_s,p100_s,trapped,casualties", func(run *findings.Outcome) []string {
		return []string{fate(run.All)}
	})
}

func writeZones(w io.Writer, s *compare.Study) error {
	const header = "variant,seed,zone,group,p50_s,p90_s,p100_s,trapped,casualties,evacuees,safe"
	return writeTable(w, s, header, func(run *findings.Outcome) (rows []string) {
		for _, c := range run.Zones {
			rows = append(rows, fmt.Sprintf("%s,,%s,%d,%d", files.Cell(c.Name), fate(c), c.Evacuees, c.Safe))
		}
		for _, c := range run.Groups {
			rows = append(rows, fmt.Sprintf(",%s,%s,%d,%d", files.Cell(c.Name), fate(c), c.Evacuees, c.Safe))
		}
		return rows
	})
}

// writeTable puts each run's variant and seed before its rows.
func writeTable(w io.Writer, s *compare.Study, header string, rows func(*findings.Outcome) []string) error {
	if _, err := fmt.Fprintln(w, header); err != nil {
		return err
	}
	for _, v := range s.Variants {
		for i, seed := range s.Seeds {
			for _, row := range rows(&v.Runs[i]) {
				if _, err := fmt.Fprintf(w, "%s,%d,%s\n", files.Cell(v.Name), seed, row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// fate leaves empty a time that was never reached.
func fate(c findings.Cohort) string {
	var times [3]string
	for i, seconds := range [...]*float64{c.ClearanceS.P50, c.ClearanceS.P90, c.ClearanceS.P100} {
		if seconds != nil {
			times[i] = strconv.FormatFloat(*seconds, 'f', -1, 64)
		}
	}
	return fmt.Sprintf("%s,%d,%d", strings.Join(times[:], ","), c.Trapped, c.Casualties)
}
