// Package city holds the components that the people and buildings of a simulated town are made of.
//
// Each cell of a run keeps them in its own [ecs.Store]. [Register] declares them all in a registry, and returns
// their handles.
//
//   - A person is a [Citizen]. While indoors they have a [CurrentBuilding], and a list of the [Trip]s they need.
//   - What they are busy with is a [TravelPurpose], a [ResourceBuyer] or an [AttendingMeeting].
//   - One who cannot leave unaided has a [HealthProblem].
//   - A [Building] that an order or a warning covers is [InDanger].
//   - A [Vehicle] at a stop has a [ServiceDispatch] for the place that it serves, and may be [Boarding].
//   - When a building or vehicle is [Deleted], those in it or with a [TripSource] there emerge. They are then
//     [Walking], with a [Body] chosen by [SelectBody].
//
// A citizen's stable id is the id in people.csv. People and vehicles on a journey are not entities: they travel in
// the road queues, and become entities again where they stop.
package city
