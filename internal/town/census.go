package town

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/vector"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/words"
)

// censusPlacer places the people of a census file, feature by feature.
type censusPlacer struct {
	*builder
	*scenario.Census
	sizes householdSizes
	// tiers are where an area's people may live. The first that has anything in the area takes them all.
	tiers []func() homeIndex
	// owed is the fraction of a person that rounding has put off, so that many small counts keep their sum.
	owed float64
	// offMap and beyondEdge count the people left out, of features wholly and partly off the map.
	offMap, beyondEdge float64
	used, cut          int
}

func (b *builder) placeCensus() {
	population := &b.Scenario.Population
	c := &censusPlacer{
		builder: b, Census: population.Census, sizes: newHouseholdSizes(population.HouseholdSize),
		tiers: append([]func() homeIndex{sync.OnceValue(func() homeIndex { return indexHomes(b.findHomes()) })},
			b.streetTiers()...),
	}
	field, err := b.censusLayer.Require("people", "population", "pop", "residents", "total")
	for i := 0; err == nil && i < len(b.censusLayer.Features); i++ {
		err = c.place(b.censusLayer.Features[i], field)
	}
	switch {
	case err != nil:
		b.fail(err)
	case c.used == 0:
		b.fail(b.layerOffMap(c.Source, b.censusLayer))
	case b.People == 0:
		b.fail(c.Place.Errorf("the field %q of %s counts nobody on the map", field, c.Path).
			Fix("set field to the one that holds the head counts"))
	}
	c.report(field)
}

func (c *censusPlacer) place(feature vector.Feature, field string) error {
	people, given, err := feature.Number(field)
	areas := feature.Areas()
	if len(areas)+len(feature.Points) == 0 {
		c.warnings.Add("census-without-place", int(math.Ceil(max(0, min(people, scenario.MaxPeople)))),
			"Some people of the census are in features with no point or area, and were left out; the first is %v.",
			feature.Place)
		return nil
	}
	share, covered := c.coverage(feature, areas)
	if share == 0 {
		c.offMap += max(0, min(people, scenario.MaxPeople))
		return nil
	}
	if c.used++; err != nil {
		return err
	}
	if !given || people < 0 {
		c.warnings.Add("census-count-missing", 1, "Some features of the census have a blank or negative count, as "+
			"withheld ones do, and were taken to be empty; the first is %v.", feature.Place)
		return nil
	}
	if people > float64(scenario.MaxPeople-c.People) {
		return feature.FieldPlace(field).Errorf("this count takes the population over %s", words.Count(scenario.MaxPeople)).
			Fix("set field to the one that holds the head counts")
	}
	if share < 1 && people > 0 {
		c.cut++
	}
	if share < 1 && !c.KeepWhole {
		kept := math.Round(float64(people * share))
		people, c.beyondEdge = min(people, kept), c.beyondEdge+max(0, people-kept)
	}
	whole := math.Floor(people + c.owed + 0.5)
	if c.owed += people - whole; whole > 0 {
		c.spread(c.homesOf(feature, areas, covered, int(whole)), int(whole), c.sizes)
	}
	return nil
}

// coverage returns the share of a feature that the map covers, and some points of that part.
func (c *censusPlacer) coverage(feature vector.Feature, areas []geo.Polygon) (share float64, covered []geo.Point) {
	points := feature.Points
	if len(areas) > 0 {
		box := boxOf(areas)
		if !c.mayTouchMap(box, AttachWithinM) {
			return 0, nil
		}
		if !slices.ContainsFunc(box.Outline()[0][0], func(p geo.Point) bool { return !c.covers(p) }) {
			return 1, nil
		}
		points = pointsIn(areas)
	}
	covered = slices.DeleteFunc(slices.Clone(points), func(p geo.Point) bool { return !c.covers(p) })
	if middle := c.extent.Center(); len(covered) == 0 && len(areas) > 0 && geo.NewPolygons(areas).Contains(middle) {
		// The whole map lies between the points.
		return 0.5 / float64(len(points)), []geo.Point{middle}
	}
	return float64(len(covered)) / float64(len(points)), covered
}

// covers reports whether a point is within the box that the map declares, and near enough to its roads' extent.
func (b *builder) covers(p geo.Point) bool {
	return (b.Map.Bounds == nil || b.Map.Bounds.Contains(p)) &&
		(b.extent.Contains(p) || b.extent.DistanceM(p) <= AttachWithinM)
}

func (c *censusPlacer) homesOf(feature vector.Feature, areas []geo.Polygon, covered []geo.Point, people int) []home {
	var homes []home
	if len(areas) == 0 {
		for _, p := range covered {
			homes = append(homes, home{at: p, floorM2: 1})
		}
		return homes
	}
	box, region := boxOf(areas), geo.NewPolygons(areas)
	for _, tier := range c.tiers {
		if homes = tier().within(box, region); homes != nil {
			return homes
		}
	}
	if covered == nil {
		covered = pointsIn(areas)
	}
	c.warnings.Add("census-without-homes", people, "Some people of the census are in areas where the map has no home "+
		"or street, and were put in the middle of them; the first is %v.", feature.Place)
	return []home{{at: middleOf(covered), floorM2: 1}}
}

func (c *censusPlacer) report(field string) {
	offMap, beyondEdge := int(math.Round(c.offMap)), int(math.Round(c.beyondEdge))
	c.warnings.Add("census-off-map", offMap, "Some people of the census live off the map, and were left out.")
	c.warnings.Add("census-beyond-edge", beyondEdge, "The map's edge cuts %s of the census. People were left out in "+
		"proportion to the ground beyond it. If that ground is empty, set population.census.keep_whole.",
		words.Plural(c.cut, "area", "areas"))
	if c.KeepWhole {
		c.warnings.Add("census-kept-whole", c.cut, "The map's edge cuts some areas of the census, and all their people "+
			"were put on the part that it covers.")
	}
	c.warnings.Add("buildings-not-mapped", min(1, c.onStreets), "Where the map has no buildings, people were spread "+
		"evenly along the streets; %s of them live there.", words.Percent(c.onStreets, max(1, c.People)))
	c.noteReading("Census", c.Source, "%s from the field %q, in %s of its %s; %s left out as off the map",
		words.People(c.People), field, words.Count(c.used),
		words.Plural(len(c.censusLayer.Features), "feature", "features"), words.People(offMap+beyondEdge))
}

// homeIndex holds homes from south to north.
type homeIndex []home

func indexHomes(homes []home) homeIndex {
	slices.SortStableFunc(homes, func(x, y home) int { return cmp.Compare(x.at.Lat, y.at.Lat) })
	return homes
}

func (ix homeIndex) within(box geo.Box, region geo.Region) (homes []home) {
	i := sort.Search(len(ix), func(i int) bool { return ix[i].at.Lat >= box.SouthWest.Lat })
	for ; i < len(ix) && ix[i].at.Lat <= box.NorthEast.Lat; i++ {
		if ix[i].floorM2 > 0 && region.Contains(ix[i].at) {
			homes = append(homes, ix[i])
		}
	}
	return homes
}
