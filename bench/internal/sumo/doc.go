// Package sumo sets up SUMO's mesoscopic simulation as the yardstick.
//
// It is matched to Clearway in these ways:
//   - Edges have the streets' full lengths and speeds. Junctions have no size and no right of way.
//   - Every driver takes the route that Clearway gives, and keeps to the speed limit.
//   - A car's length and gap give the jam density.
//   - The free headway gives the capacity, and the headway out of a jam gives the capacity after its drop.
//
// And it is spared what it can be:
//   - The network is built beforehand, with no lanes inside junctions, and only the turns that routes take from
//     the edges that they use.
//   - Routes are given, in order of departure. Ids are short.
//   - A measured run writes no output and no log. No run validates a schema, so none asks the network for one.
//
// Four differences remain. SUMO starts each car at the beginning of its first edge, because an edge is one segment,
// and that adds to its vehicle-km. It teleports a car that has stood for five minutes, and that takes from them. Its
// headways shorten with speed, so capacity is matched only at Lane's. It is given no signals.
package sumo
