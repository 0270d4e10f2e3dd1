package state

import (
	"github.com/clearway-sim/clearway/city"
	"github.com/clearway-sim/clearway/engine/ecs"
	"github.com/clearway-sim/clearway/internal/draw"
	"github.com/clearway-sim/clearway/internal/sim/timers"
	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/town"
)

// Take turns some of a household's people from entities into riders. The pets go with the last to leave.
// It counts no change of status.
func (c *Cell) Take(h *Household, wanted func(town.PersonID) bool) Riders {
	var riders Riders
	pets, link := uint8(0), &h.FirstMember
	for *link != ecs.None {
		member := c.Member.Get(c.Store, *link)
		switch {
		case member.Person == NoPerson && h.People == 0:
			pets++
		case member.Person != NoPerson && wanted(member.Person):
			riders.addPerson(member.Person, h.Traits)
			h.People--
		default:
			link = &member.Next
			continue
		}
		c.EndOfFrame.Destroy(*link)
		*link, member.Household = member.Next, ecs.None
	}
	if riders.Pets = pets; h.People == 0 {
		h.Stage = Gone
	}
	return riders
}

// Everyone is for taking a whole household.
func Everyone(town.PersonID) bool { return true }

// Evacuate takes some of a household's people as they set off for safety.
func (c *Cell) Evacuate(h *Household, wanted func(town.PersonID) bool, at tick.Tick) Riders {
	riders := c.Take(h, wanted)
	for r := &riders; r != nil; r = r.With {
		r.Departed = min(r.Departed, at)
		c.Count(&r.Traits, int(r.People), h.Reason.Status(), Moving, at)
	}
	c.NoteLeaving(h.Place, riders.Count(), at)
	return riders
}

// AddHousehold makes a household with no members at a site. Its Index must be free, or the next.
func (c *Cell) AddHousehold(h Household, site ecs.Entity) *Household {
	e := c.Store.Table(c.HouseholdType, 0).Create(uint64(h.First))
	if int(h.Index) == len(c.Households) {
		c.Households = append(c.Households, e)
	}
	s := c.Site.Get(c.Store, site)
	h.Site, h.Place, h.NextAtSite, h.People = site, s.Building, s.FirstHousehold, 0
	c.Households[h.Index], s.FirstHousehold = e, e
	made := c.Household.Get(c.Store, e)
	*made = h
	return made
}

// AddCitizen makes a member of a household. It costs least to add them in falling order of id.
func (c *Cell) AddCitizen(h *Household, id town.PersonID, where Whereabouts) ecs.Entity {
	table := c.Store.Table(c.CitizenTypes[where][Flag(h.Has(Helpless))], h.Group())
	e := c.addMember(h, table, uint64(id), id, where)
	c.Citizen.Column(table)[table.Len()-1] = c.CitizenOf(id, id == h.First)
	h.People++
	return e
}

// AddPets makes a household's pets.
func (c *Cell) AddPets(h *Household, count uint8, where Whereabouts) {
	for i := range uint64(count) {
		table := c.Store.Table(c.PetTypes[where], h.Group())
		c.addMember(h, table, (i+1)<<32|uint64(h.First), NoPerson, where)
		c.Pet.Column(table)[table.Len()-1].Type = city.PetType(c.Seed.Vary(i).Bits(uint32(h.First), draw.PetType) & 1)
	}
}

func (c *Cell) addMember(h *Household, table *ecs.Table, id uint64, person town.PersonID, in Whereabouts) ecs.Entity {
	e, link := table.Create(id), &h.FirstMember
	for *link != ecs.None && c.Member.Get(c.Store, *link).Person < person {
		link = &c.Member.Get(c.Store, *link).Next
	}
	c.Member.Column(table)[table.Len()-1], *link = Member{c.Households[h.Index], *link, person}, e
	if in == Indoors {
		c.CurrentBuilding.Column(table)[table.Len()-1].Building = h.Site
	}
	return e
}

// Unpack turns a traveller's people into entities at a site, as households that have been held for a reason, or that
// have had no order if they are bystanders. It returns their indexes. The first has any car.
func (c *Cell) Unpack(who *Traveller, site ecs.Entity, where Whereabouts, hasCar bool) (indexes []int32) {
	var h *Household
	for party := range who.All() {
		if first := c.HouseholdOf(party.First); h == nil || h.First != first || h.Traits != party.Traits {
			next := Household{
				Index: int32(len(c.Households)), Partner: -1, First: first, Traits: party.Traits, Route: who.Route,
				Leaves: c.Now, Stage: Held, Reason: OnTheWay,
			}
			if party.Role == Bystander {
				next.Stage, next.Reason, next.Route = Unordered, NoReason, c.RouteOf(first)
			}
			if hasCar && h == nil {
				next.Cars = 1
			} else if hasCar && len(indexes) == 1 {
				next.IsGuest, next.Partner, h.Partner = true, h.Index, next.Index
			}
			h, indexes = c.AddHousehold(next, site), append(indexes, next.Index)
		}
		c.AddPets(h, party.Pets, where)
		for i := town.PersonID(party.People); i > 0; i-- {
			c.AddCitizen(h, party.First+i-1, where)
		}
	}
	return indexes
}

// Occupy gives a citizen who has come to a place on an errand their business there, and their trip home.
func (c *Cell) Occupy(citizen ecs.Entity, came Errand, home town.BuildingID) {
	c.TravelPurpose.Add(c.Store, citizen, city.TravelPurpose{Purpose: came.Purpose})
	switch came.Purpose {
	case city.Shopping:
		c.ResourceBuyer.Add(c.Store, citizen, city.ResourceBuyer{})
	case city.Leisure:
		c.AttendingMeeting.Add(c.Store, citizen, city.AttendingMeeting{})
	}
	c.Plan(citizen, Errand{Place: home, Leaves: came.Returns, Returns: tick.Never, Drives: came.Drives})
}

// Plan gives a citizen an errand.
func (c *Cell) Plan(citizen ecs.Entity, errand Errand) {
	c.Errand.Add(c.Store, citizen, errand)
	c.TripNeeded.Get(c.Store, citizen).Append(city.Trip{Purpose: errand.Purpose})
	c.Errands.Push(timers.New(max(errand.Leaves, c.Now), uint32(len(c.Outgoing))))
	c.Outgoing = append(c.Outgoing, citizen)
}
