// Package cadence counts simulated time in frames and spreads recurring work over update groups.
//
// A day is 262,144 frames, so a frame is exactly 675/2048 s. A beat is 16 frames.
//
//   - Turn frames into seconds: [Frame.Seconds], [Frame.Duration].
//   - Turn seconds into frames: [FloorFrame], [CeilFrame], [NearestFrame].
//   - Go between frames and beats: [Frame.Beat], [Beat.Start].
//   - Find whose turn it is, once: [GroupByInterval], [GroupPerDay], [GroupByDays].
//   - Find whose turn it is, in a loop: make a [Rota] with [Every], [PerDay] or [EveryDays], then call [Rota.Group].
//
// # Limits
//
// A [Frame] has 32 bits, enough for 16,384 days; conversions stop at [Never] instead of wrapping. The number of
// groups is a power of two. A turn is a whole number of frames, rounded down, so a rate that does not divide the
// day runs slightly fast.
package cadence
