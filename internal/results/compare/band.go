package compare

import "slices"

// Band is the share of the evacuees who are safe, a value a minute: in the worst run, the median and the best.
// It ends once no run changes again.
type Band struct{ Low, Median, High []float64 }

// BandOf is empty if no run of the variant has evacuees.
func BandOf(v *Variant) Band {
	minutes := 0
	for _, run := range v.Runs {
		if run.All.Evacuees > 0 {
			minutes = max(minutes, len(run.SafeByMinute))
		}
	}
	var b Band
	for minute := range minutes {
		var shares []float64
		for _, run := range v.Runs {
			if safe := run.SafeByMinute; run.All.Evacuees > 0 {
				shares = append(shares, float64(safe[min(minute, len(safe)-1)])/float64(run.All.Evacuees))
			}
		}
		slices.Sort(shares)
		n := len(shares)
		b.Low, b.High = append(b.Low, shares[0]), append(b.High, shares[n-1])
		b.Median = append(b.Median, (shares[(n-1)/2]+shares[n/2])/2)
	}
	return b
}
