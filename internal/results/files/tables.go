package files

import (
	"io"
	"strconv"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

func writeTimeline(w io.Writer, f *findings.Findings) (err error) {
	b := newChunk("time_s,evacuees,waiting,moving,safe,trapped,casualties\n")
	for _, m := range f.Timeline {
		b = appendCounts(b, m.TimeS, m.Evacuees, m.Waiting, m.Moving, m.Safe, m.Trapped, m.Casualties)
		b[len(b)-1] = '\n'
		if b, err = spill(w, b); err != nil {
			return err
		}
	}
	_, err = w.Write(b)
	return err
}

func writePeople(w io.Writer, f *findings.Findings) (err error) {
	header, hasGroups := "id,lon,lat,zone,mode,depart_s,safe_s,destination,outcome,reason", len(f.Summary.Groups) > 0
	if hasGroups {
		header += ",group"
	}
	b := newChunk(header + "\n")
	for p := range f.People {
		b = append(strconv.AppendUint(b, uint64(p.ID), 10), ',')
		b = append(appendPoint(b, p.Home), ',')
		b = append(appendCell(b, p.Zone), ',')
		b = append(appendCell(b, p.Mode), ',')
		b = append(appendTime(b, p.DepartS), ',')
		b = append(appendTime(b, p.SafeS), ',')
		b = append(appendCell(b, p.Destination), ',')
		b = append(appendCell(b, p.Outcome), ',')
		if b = appendCell(b, p.Reason); hasGroups {
			b = appendCell(append(b, ','), p.Group)
		}
		b = append(b, '\n')
		if b, err = spill(w, b); err != nil {
			return err
		}
	}
	_, err = w.Write(b)
	return err
}

// appendTime leaves the cell empty for a time that does not apply.
func appendTime(b []byte, seconds float64) []byte {
	if seconds < 0 {
		return b
	}
	return appendRounded(b, seconds)
}
