package studyreport

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/results/compare"
	"github.com/clearway-sim/clearway/internal/results/report"
	"github.com/clearway-sim/clearway/internal/words"
)

var (
	//go:embed page/page.html
	pageSource string
	//go:embed page/study.css
	studyStyle string
)

// page is what the template shows.
type page struct {
	*compare.Study
	report.Assets

	Answer                []Sentence
	Overview              table
	Matrix, Zones, Groups []table
	Charts                []chart
	// Differences is nil for one variant, and ResidentsDifferences also if no variant has groups.
	Differences, ResidentsDifferences *table
	Warnings                          []Warning
	Topics                            []report.Topic
	HasCasualties                     bool
	LastSeed                          uint64
}

func writePage(w io.Writer, s *compare.Study) error {
	p := &page{
		Study: s, Assets: report.NewAssets(report.Style+studyStyle, ""), Answer: Headline(s), Overview: variantTable(s),
		Matrix: matrixTables(s), Charts: charts(s), Warnings: Warnings(s), Topics: report.ByTopic(s.Assumptions),
		Zones:  partTables(s, "Zone", func(v *compare.Variant) []compare.Figures { return v.Zones }),
		Groups: partTables(s, "Group", func(v *compare.Variant) []compare.Figures { return v.Groups }),

		HasCasualties: hasCasualties(s), LastSeed: s.Seeds[len(s.Seeds)-1],
	}
	if len(s.Variants) > 1 {
		p.Differences = differenceTable(s, func(v *compare.Variant) *compare.Differences { return v.Difference })
		if slices.ContainsFunc(s.Variants, func(v compare.Variant) bool { return len(v.Groups) > 0 }) {
			p.ResidentsDifferences = differenceTable(s,
				func(v *compare.Variant) *compare.Differences { return v.ResidentsDifference })
		}
	}
	layout, err := report.Layout(pageSource, template.FuncMap{"count": words.Count, "plural": words.Plural})
	if err != nil {
		return err
	}
	return layout.Execute(report.ValidText(w), p)
}

// Warning is a doubt about the input of some variants.
type Warning struct {
	fault.Warning
	// Where names them, and is empty if all have it.
	Where string
}

// Warnings gives each of the variants' warnings once.
func Warnings(s *compare.Study) []Warning {
	const mostListed = 3
	var list []Warning
	names := map[fault.Warning][]string{}
	for _, v := range s.Variants {
		for _, w := range v.Warnings {
			if names[w] = append(names[w], quoted(&v)); len(names[w]) == 1 {
				list = append(list, Warning{Warning: w})
			}
		}
	}
	for i, w := range list {
		switch who := names[w.Warning]; {
		case len(who) == len(s.Variants):
		case len(who) > mostListed:
			list[i].Where = "In " + who[0] + " and " + words.Count(len(who)-1) + " more"
		default:
			list[i].Where = "In " + strings.Join(who, ", ")
		}
	}
	return list
}
