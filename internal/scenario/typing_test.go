package scenario_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/clearway-sim/clearway/internal/scenario"
)

func parseTyped(line string) (*scenario.Scenario, error) {
	return scenario.Parse("s.yaml", []byte("map: m.osm\nzones: [{area: everywhere}]\n"+line+"\n"), nil)
}

func TestAHabitOfTypingGivesTheCleanResult(t *testing.T) {
	for typed, clean := range map[string]string{
		"duration:\t2h":           "duration: 2h",
		"duration: 2h\t# a note":  "duration: 2h",
		"duration: 2 Hours\r":     "duration: 2h",
		"start: 7:30":             `start: "07:30"`,
		"name: St Mary’s":         `name: "St Mary’s"`,
		"population: {total:\t5}": "population: {total: 5}",
	} {
		got, err := parseTyped(typed)
		if want, _ := parseTyped(clean); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q differs from %q: %v", typed, clean, err)
		}
	}
}

func TestAHabitOfTypingThatCannotBeReadIsNamed(t *testing.T) {
	const shelter = "shelters:\n- at: [5, 52]\n  "
	for typed, want := range map[string]string{
		"population:\n\ttotal: 5":                 "indented with a tab",
		"name: “Harbour”":                         "smart",
		"name: “Harbour: east”":                   "smart",
		"start: ‘07:30’":                          "smart",
		"“name”: Harbour":                         "smart",
		"name: \"Harbour”":                        "smart",
		"shelters: [{name: “A, B”, at: [5, 52]}]": "smart",
		"population:\n  total: 54,000":            "thousands separator; write 54000",
		"population:\n  total: 1 054 000":         "thousands separator; write 1054000",
		"population:\n  total: 54.000":            "ambiguous",
		"population: {total: 54,000}":             "a comma ends a value",
		"population:\n  household_size: 2,4":      "decimal comma; write 2.4",
		"population:\n  carless: 7,5%":            "decimal comma; write 7.5%",
		"response:\n  walk_limit: 1,500m":         "thousands separator; write 1500m",
		shelter + "capacity: 500 people":          "write the number alone, like 500",
		shelter + "capacity: 1,500 people":        "write the number alone, like 1500",
		"duration: 1:30":                          "a clock time",
		"duration: 2 pm":                          "a clock time",
		"duration: 2024-05-01 14:00":              "a date",
		"start: 7:30 PM":                          "a time of day from 00:00 to 23:59",
	} {
		if _, err := parseTyped(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}
