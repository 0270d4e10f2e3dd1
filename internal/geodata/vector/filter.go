package vector

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

var zeroFraction = regexp.MustCompile(`^(-?\d+)\.0+$`)

// canonical lets 660 match 660.000000. Other text stays as it is: 01 is not 1, nor is zone 1.10 zone 1.1.
func canonical(text string) string {
	return zeroFraction.ReplaceAllString(usertext.Compose(strings.TrimSpace(text)), "$1")
}

// Filter keeps the features whose every field named in where has one of the listed values. Every listed value must
// match one, or a slip would leave out part of an area.
func (l *Layer) Filter(where map[string][]string) error {
	file, kept := l.file, slices.Clone(l.Features)
	for _, name := range slices.Sorted(maps.Keys(where)) {
		field, err := l.Require(name)
		if err != nil {
			return err
		}
		present := map[string]bool{}
		for _, f := range l.Features {
			present[canonical(f.Text(field))] = true
		}
		wanted := map[string]bool{}
		for _, text := range where[name] {
			if !present[canonical(text)] {
				return file.Place.Errorf("no feature of %s has %s in the field %s",
					file.Path, usertext.Quote(text), usertext.Quote(field)).
					Fix("use one of its values: %s", usertext.QuoteAll(slices.Sorted(maps.Keys(present))))
			}
			wanted[canonical(text)] = true
		}
		left := map[string]bool{}
		kept = slices.DeleteFunc(kept, func(f Feature) bool {
			text := canonical(f.Text(field))
			left[text] = true
			return !wanted[text]
		})
		if len(kept) == 0 {
			return file.Place.Errorf("no feature of %s matches every field of where at once", file.Path).
				Fix("for %s, use a value that goes with the fields before it: %s",
					usertext.Quote(field), usertext.QuoteAll(slices.Sorted(maps.Keys(left))))
		}
	}
	l.Features = kept
	return nil
}
