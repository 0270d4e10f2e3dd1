package state

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
	"github.com/clearway-sim/clearway/internal/town/roads"
)

// Blow is a hazard's striking a street.
type Blow struct {
	Street roads.StreetID
	// Lethality is the share of the people there who die.
	Lethality float64
}

// dies draws afresh at each time, so that surviving one blow is no proof against the next.
func (c *Cell) dies(id town.PersonID, lethality float64) bool {
	return c.Seed.Vary(uint64(c.Now)).Chance(uint32(id), draw.Death, lethality)
}

// catch makes evacuees of some people with a status, and returns how many no hazard had reached before.
func (c *Cell) catch(who *Traits, zone town.ZoneID, people int, status Status) (fresh int32) {
	c.Promote(who, Evacuee, zone, people, status, c.Now)
	if !who.Has(Caught) {
		fresh = int32(people)
	}
	who.Marks |= Caught
	return fresh
}

func (c *Cell) bury(dead *Riders, status Status, catch Catch) {
	for party := range dead.All() {
		c.Count(&party.Traits, int(party.People), status, Casualty, c.Now)
		c.Ledger.Dead = append(c.Ledger.Dead, Fallen{*party, catch.Location})
		catch.Dead += int32(party.People)
	}
	if catch.People+catch.Dead > 0 {
		c.Ledger.Catches = append(c.Ledger.Catches, catch)
	}
}

// HarmHousehold has a hazard reach a household, and kill a share of its people.
func (c *Cell) HarmHousehold(h *Household, lethality float64) {
	catch := Catch{Location: c.Locate(h.Site), People: c.catch(&h.Traits, c.zoneOf(h), int(h.People), h.Reason.Status())}
	calling := h.Stage == Calling
	dead := c.Take(h, func(id town.PersonID) bool { return c.dies(id, lethality) })
	if calling && dead.People > 0 {
		c.StopCalling(h, dead.Count(), NoVehicleID, c.Now)
	}
	c.bury(&dead, h.Reason.Status(), catch)
}

// HarmTraveller has a hazard reach a traveller, and kill a share of its people. Those on an errand give it up.
func (c *Cell) HarmTraveller(who *Traveller, where roads.Doorstep, lethality float64) {
	var alive, dead Riders
	catch := Catch{Location: InStreet(where)}
	if who.People > 0 && (who.Role == Bystander || who.Journey != nil) {
		who.Route, who.LeftZone = c.RouteOf(c.HouseholdOf(who.First)), c.Now
	}
	for party := range who.All() {
		catch.People += c.catch(&party.Traits, c.Town.StreetZones[where.Street], int(party.People), Moving)
		party.Departed = min(party.Departed, c.Now)
		var survivors Riders
		for id := party.First; id < party.First+town.PersonID(party.People); id++ {
			if c.dies(id, lethality) {
				dead.Add(Party{First: id, Traits: party.Traits, People: 1})
			} else {
				survivors.addPerson(id, party.Traits)
			}
		}
		survivors.Pets = party.Pets
		for survivor := range survivors.All() {
			alive.Add(*survivor)
		}
	}
	who.Riders, who.Journey = alive, nil
	c.bury(&dead, Moving, catch)
}

// Wreck deletes a vehicle where it stands. Those of its riders who live become its passengers, as entities, and
// emerge before any other system runs. An unspawned one was still in a driveway.
func (c *Cell) Wreck(who Traveller, where roads.Doorstep, unspawned bool, lethality float64) {
	c.Ledger.VehiclesWrecked++
	if who.Journey != nil && who.Journey.Vehicle != nil {
		v := who.Journey.Vehicle
		v.Wrecked, c.Ledger.Wrecks = c.Now, append(c.Ledger.Wrecks, v)
		c.GiveUpBooking(v)
		c.Tell(c.Dispatcher(), VehicleReports, Call{Vehicle: v.ID, Readiness: Lost, Failed: true})
	}
	if c.HarmTraveller(&who, where, lethality); who.People == 0 {
		return
	}
	vehicle := c.Store.Table(c.VehicleType, 0).Create(uint64(who.First))
	if c.Delete(vehicle); unspawned {
		c.Unspawned.Add(c.Store, vehicle, city.Unspawned{})
	}
	passengers := c.Passengers.Get(c.Store, vehicle)
	for _, index := range c.Unpack(&who, c.AddSpot(where), InVehicle, false) {
		h := c.HouseholdAt(index)
		for member := range c.Members(h) {
			*c.CurrentVehicle.Get(c.Store, member) = city.CurrentVehicle{Vehicle: vehicle, Since: h.Departed.Frame()}
			passengers.Append(city.Passenger{Passenger: member})
		}
	}
}

// Delete marks a building or vehicle as lost.
func (c *Cell) Delete(e ecs.Entity) {
	c.Deleted.Add(c.Store, e, city.Deleted{})
	c.Deletions++
}

// IsStruck reports whether a hazard has reached a household or its building.
func (c *Cell) IsStruck(h *Household, at tick.Tick) bool {
	return h.Has(Caught) || h.Place != town.NoBuilding && c.Town.Buildings[h.Place].Reached <= at
}
