package files

import (
	"io"
	"strconv"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

func writeVehicles(w io.Writer, f *findings.Findings) (err error) {
	b := newChunk("vehicle,kind,seats,trips,loads,people,km,mean_wait_s,roads_cleared,wrecked_s\n")
	for _, v := range f.Summary.Rescue.Vehicles {
		b = append(appendCell(b, v.Name), ',')
		b = append(appendCell(b, v.Kind), ',')
		b = appendCounts(b, v.Seats, v.Trips, v.Loads, v.People)
		b = append(appendRounded(b, v.Km), ',')
		if v.People > 0 {
			b = appendRounded(b, v.MeanWaitS)
		}
		b = appendCounts(append(b, ','), v.RoadsCleared)
		b = append(appendOptional(b, v.WreckedS), '\n')
		if b, err = spill(w, b); err != nil {
			return err
		}
	}
	_, err = w.Write(b)
	return err
}

func writeMargins(w io.Writer, f *findings.Findings) (err error) {
	b := newChunk("place,lon,lat,people,caught,hazard_s,margin_s\n")
	for _, m := range f.Margins {
		at, _ := geo.FromDegrees(m.At[0], m.At[1]) // They were made from a Point.
		b = append(appendCell(b, m.Place), ',')
		b = append(appendPoint(b, at), ',')
		b = appendCounts(b, m.People, m.Caught)
		b = append(appendRounded(b, m.HazardS), ',')
		b = append(appendOptional(b, m.MarginS), '\n')
		if b, err = spill(w, b); err != nil {
			return err
		}
	}
	_, err = w.Write(b)
	return err
}

// appendCounts puts a comma after each.
func appendCounts(b []byte, counts ...int) []byte {
	for _, n := range counts {
		b = append(strconv.AppendInt(b, int64(n), 10), ',')
	}
	return b
}

func appendOptional(b []byte, x *float64) []byte {
	if x == nil {
		return b
	}
	return appendRounded(b, *x)
}
