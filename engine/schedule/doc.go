// Package schedule runs systems in a fixed order, on only the frames where one of them has something to do.
//
// A [Schedule] is a definition and holds no state of a run. Everything that changes lives in a context of the
// caller's type, so any number of goroutines may share one schedule, each with its own context.
//
//   - Run something every so many frames: a [System] with Interval and Offset.
//   - Run something when a timer falls due: a [System] with Next.
//   - Skip a system while it has no work: [System.Needed].
//   - Apply deferred changes, such as an entity store's commands: a [Barrier] in [Options].
//   - Time each system: [Options.Before] and [Options.After], with [Schedule.Names].
//   - Advance a context: [Schedule.Run]. Find how long it may sleep: Run's result, or [Schedule.NextDue].
//
// A frame runs [Input], [Modification], the modification barrier, [Simulation], [Cleanup] and the end-of-frame
// barrier. Within a phase, systems run in the order given to [New].
//
// # Limits
//
// Needed, Next and Pending are called often and at unstated moments: they must be cheap, change nothing and depend on
// the context alone. Then skipping frames gives the same result as visiting them all. A system runs at most once a
// frame, and a periodic one does not make up for turns on which it was not needed. Each frame visited costs time in
// proportion to the number of systems.
package schedule
