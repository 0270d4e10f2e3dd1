package studyreport

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/clearway-sim/clearway/internal/results/compare"
	"github.com/clearway-sim/clearway/internal/results/findings"
)

// variant has a run of ten evacuees for each time in which they all get out, where 0 is never.
func variant(name string, minutes ...float64) compare.Variant {
	v := compare.Variant{Name: name, Parts: strings.Split(name, " / ")}
	for _, m := range minutes {
		c := findings.Cohort{Evacuees: 10, Safe: 4, Trapped: 6, LastSafeS: 60}
		if s := 60 * m; m > 0 {
			c = findings.Cohort{Evacuees: 10, Safe: 10, LastSafeS: s}
			c.ClearanceS = findings.Percentiles{P50: &s, P90: &s, P100: &s}
		}
		v.Runs = append(v.Runs, findings.Outcome{All: c, SafeByMinute: []int32{0, int32(c.Safe)}})
	}
	return v
}

func studyOf(variants ...compare.Variant) *compare.Study {
	s := &compare.Study{Variants: variants, Seeds: []uint64{1, 2, 3}[:len(variants[0].Runs)]}
	compare.Fill(s)
	return s
}

func written(t *testing.T, write func(io.Writer, *compare.Study) error, s *compare.Study) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text, s); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantInPage(t *testing.T, s *compare.Study, wants ...string) {
	t.Helper()
	bare := regexp.MustCompile(`(?s)<style>.*</style>|<.*?>`).ReplaceAllString(written(t, writePage, s), " ")
	text := strings.Join(strings.Fields(strings.ReplaceAll(bare, "&#43;", "+")), " ")
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q:\n%s", want, text)
		}
	}
}

func TestTheHeadlineClaimsOnlyWhatTheRunsShow(t *testing.T) {
	for want, other := range map[string]compare.Variant{
		"In “b” it takes 12 min longer":                     variant("b", 71, 82, 93),
		"In “b” it takes 5 min less":                        variant("b", 55, 65, 75),
		"In “b” it takes just as long":                      variant("b", 60, 70, 80),
		"“b” is not clearly quicker or slower than “a”":     variant("b", 65, 68, 82),
		"In “b”, 90% get out in only 2 of 3 runs":           variant("b", 10, 0, 10),
		"In “b”, fewer than 90% ever get out. 6 people are": variant("b", 0, 0, 0),
	} {
		wantInPage(t, studyOf(variant("a", 60, 70, 80), other), "In “a”, 90% are out in 1 h 10 min. "+want)
	}
}

func TestTablesGiveNoMeanOfLuckyRuns(t *testing.T) {
	late := variant("late", 0, 0, 0)
	late.Runs[1].TimedOut = true
	wantInPage(t, studyOf(variant("a", 60, 70, 80.5), variant("b", 10, 0, 10), variant("c", 0, 0, 0), late),
		"a 10 1:11 1:00–1:21", "b 10 Not always 2 of 3 runs", "c 10 Never Never Never last out 0:01 6",
		"late 10 Not reached time ran out", "b – not comparable")
}

func TestADifferenceHasItsIntervalUnlessThereIsOneSeed(t *testing.T) {
	wantInPage(t, studyOf(variant("a", 60, 70, 80), variant("b", 79, 90, 101)), "b +20 min +18 min to +22 min")
	wantInPage(t, studyOf(variant("a", 60), variant("b", 79)), "b +19 min +19 min 0", "there are no intervals")
}

func TestAMatrixHasItsFirstAxisDownTheSide(t *testing.T) {
	s := studyOf(variant("N / dry", 10), variant("N / wet", 20), variant("S / dry", 90), variant("S / wet", 0))
	s.Axes = []compare.Axis{{Name: "region", Variants: []string{"N", "S"}}, {Name: "weather"}}
	wantInPage(t, s, "In 3 of the 4 variants, 90% are out in 10 min to 1 h 30 min.",
		"In “S / wet”, fewer than 90% ever get out",
		"region dry wet 90% 100% 90% 100% N 0:10 0:10 0:20 0:20 S 1:30 1:30 Never Never")
}

func TestAStudyWithNoEvacueesSaysSo(t *testing.T) {
	nobody := compare.Variant{Name: "a", Runs: []findings.Outcome{{SafeByMinute: []int32{0}}}}
	wantInPage(t, studyOf(nobody), "In “a”, nobody evacuates.", "a 0 – no evacuees")
}

func TestNamesStayText(t *testing.T) {
	const name = `=1+1,"<img src=x>`
	v := variant(name, 1)
	v.Set, v.Runs[0].Zones, v.Runs[0].Groups = []string{name}, []findings.Cohort{{Name: name, Evacuees: 1}},
		[]findings.Cohort{{Name: name, Evacuees: 1}}
	s := studyOf(v, v)
	s.Name = name
	if page := written(t, writePage, s); strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
		t.Error("the name is not text in the page")
	}
	const cell = `"'=1+1,""<img src=x>"`
	tables := written(t, writeRuns, s) + written(t, writeZones, s)
	for _, want := range []string{",1,60,60,60,0,0\n", ",1," + cell + ",,,,,0,0,1,0\n", ",1,," + cell + ",,,,0,0,1,0\n"} {
		if !strings.Contains(tables, "\n"+cell+want) {
			t.Errorf("no row ends %q in\n%s", want, tables)
		}
	}
}
