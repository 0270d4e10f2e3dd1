package meter

import (
	"context"
	"slices"
	"time"
)

// Medians runs each command repeats times and returns its median cost. The commands take turns, so that a busy spell
// on the machine falls on them all.
func Medians(ctx context.Context, repeats int, commands ...[]string) ([]Cost, error) {
	times, peaks := make([][]time.Duration, len(commands)), make([][]int64, len(commands))
	walls := make([][]time.Duration, len(commands))
	for range repeats {
		for i, command := range commands {
			cost, err := Run(ctx, command)
			if err != nil {
				return nil, err
			}
			times[i], peaks[i] = append(times[i], cost.CPU), append(peaks[i], cost.PeakBytes)
			walls[i] = append(walls[i], cost.Wall)
		}
	}
	costs := make([]Cost, len(commands))
	for i := range costs {
		costs[i] = Cost{CPU: Median(times[i]), Wall: Median(walls[i]), PeakBytes: Median(peaks[i])}
	}
	return costs, nil
}

// Median sorts some values, and returns the middle one.
func Median[T ~int64 | ~float64](values []T) T {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
