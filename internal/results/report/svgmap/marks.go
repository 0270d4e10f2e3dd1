package svgmap

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/words"
)

// mark is a symbol that keeps its size at any zoom.
type mark struct {
	at spot
	// X and Y are percentages of the map's size.
	X, Y string
	// Title is shown on hover.
	Title string
}

// destination is an exit or a shelter. Its Kind is "exit", "shelter" or "lost shelter".
type destination struct {
	mark
	Kind, Name string
	people     int
}

// pin is a number, set off from its place by a line so that it does not hide the queue.
type pin struct {
	mark
	Number, DX, DY int
}

func (fr *frame) mark(at spot, title string) mark {
	return mark{at, percent(at.X / fr.width), percent(at.Y / fr.height), title}
}

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 3, 64) + "%" }

// destinations returns the exits that were used and all shelters, the busiest first.
func destinations(fr *frame, s *findings.Summary) []destination {
	var list []destination
	add := func(kind, name, note string, lonLat [2]float64, people int) {
		if p, ok := geo.FromDegrees(lonLat[0], lonLat[1]); ok && fr.holds(fr.place(p)) {
			m := fr.mark(fr.place(p), name+": "+note)
			list = append(list, destination{mark: m, Kind: kind, Name: shorten(name), people: people})
		}
	}
	for _, exit := range s.Exits {
		if exit.People > 0 {
			add("exit", exit.Name, words.People(exit.People), exit.At, exit.People)
		}
	}
	for _, shelter := range s.Shelters {
		kind, note := "shelter", words.People(shelter.People)
		if shelter.LostS != nil {
			kind, note = "lost shelter", "lost after "+words.Duration(*shelter.LostS)
		}
		add(kind, shelter.Name, note, shelter.At, shelter.People)
	}
	slices.SortStableFunc(list, func(a, b destination) int { return cmp.Compare(b.people, a.people) })
	return list
}

// shorten first drops a note in brackets, such as a compass point, which the map shows anyway.
func shorten(name string) string {
	const most = 30
	if i := strings.LastIndex(name, " ("); i > 0 && utf8.RuneCountInString(name) > most {
		name = name[:i]
	}
	if letters := []rune(name); len(letters) > most {
		return strings.TrimSpace(string(letters[:most-1])) + "…"
	}
	return name
}

func pinsFor(fr *frame, pins []Pin) []pin {
	var list []pin
	for i, p := range pins {
		if at := fr.place(p.At); fr.holds(at) {
			list = append(list, pin{mark: fr.mark(at, p.Title), Number: i + 1})
		}
	}
	return list
}

// scaleBar is a round distance of at most a fifth of the map's width.
type scaleBar struct{ Width, Text string }

func scaleFor(widthM float64) scaleBar {
	metres := 1
	for power := 1; float64(5*power) <= widthM; power *= 10 {
		for _, n := range [...]int{power, 2 * power, 5 * power} {
			if float64(5*n) <= widthM {
				metres = n
			}
		}
	}
	if metres >= 1000 {
		return scaleBar{percent(float64(metres) / widthM), strconv.Itoa(metres/1000) + " km"}
	}
	return scaleBar{percent(float64(metres) / widthM), strconv.Itoa(metres) + " m"}
}
