package households

import (
	"fmt"
	"regexp"
	"testing"
)

func TestLayersAndProjectedTablesGiveHouseholds(t *testing.T) {
	point := func(properties string) string {
		return `{"type":"Feature","properties":{` + properties + `},"geometry":{"type":"Point","coordinates":[3,0]}}`
	}
	for _, c := range []struct{ text, crs, want string }{
		{point("") + point(""), "", `^\[3, 0\] 1 -1 feature 2$`},
		{point(`"People":"4 people","depart":"15 min"`), "", `^\[3, 0\] 4 900 feature 1$`},
		{"\nwkt,people,depart\nPOINT (3 0),2,1:30", "", `^\[3, 0\] 2 5400 line 3$`},
		{"easting,northing\n500000,0", "EPSG:32631", `^\[3, 0\] 1 -1 line 2$`},
		{"x,y\n3,0", "EPSG:32631", "looks like degrees"},
		{"x,y,depart\n3,0,8:30 PM", "", "line 2, column depart: .*time of day"},
		{point(`"people":"few"`), "", `feature 1, column people: "few"`},
		{`{"type":"Feature"}`, "", "feature 1: .*no point"},
		{`{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1]]]}`, "", "population.census"},
	} {
		file := write(t, c.text, nil)
		file.CRS = c.crs
		list, err := Read(file)
		got := fmt.Sprint(err)
		if err == nil {
			row := list.Rows[len(list.Rows)-1]
			got = fmt.Sprintf("%v %d %v %v", row.At, row.People, row.DepartS, list.Place("", row))
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}
