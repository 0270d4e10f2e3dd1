package live

import "sync/atomic"

type meters struct{ frames, lostFrames, busyNs, checkpoints, diskFailures atomic.Int64 }

// Meters are totals since the process started.
type Meters struct {
	// LostFrames counts those that the machine was too slow for.
	Frames, LostFrames int64
	// BusyS is the real time spent simulating.
	BusyS                     float64
	Checkpoints, DiskFailures int64
}

// Meters reads them, without the city's goroutine.
func (c *City) Meters() Meters {
	m := &c.meters
	return Meters{
		m.frames.Load(), m.lostFrames.Load(), float64(m.busyNs.Load()) / 1e9, m.checkpoints.Load(), m.diskFailures.Load(),
	}
}
