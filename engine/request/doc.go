// Package request spaces out the retries of a service request that keeps failing.
//
// A forward request is a need that looks for a provider. A reversed one is an idle provider that looks for a need.
// Each has a [Backoff].
//
//   - Ask whether to search on this visit: [Backoff.Tick].
//   - Record a search that found nothing: [Backoff.Fail], or [Backoff.FailReversed] for a reversed request.
//   - Search on the next visit whatever the cooldown: [Backoff.Skip].
//   - Forget past failures: assign the zero value.
//
// # Limits
//
// A cooldown counts calls of Tick, so its length in time is set by how often the caller visits the request. It is at
// most 255 visits, and the count of failures stops at 255.
package request
