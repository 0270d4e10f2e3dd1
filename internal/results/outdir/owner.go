package outdir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// result is a file that a run writes.
type result struct {
	name string
	// opening matches the first bytes of such a file, and of none that a user is likely to have made.
	opening  string
	optional bool
}

// results starts with the summaries of a run and of a study; see stage.swap.
var results = []result{
	{name: "summary.json", opening: `^\{\n  "version": \d+,\n  "name": ".*",\n  "seed": \d+,\n  "people": \{`},
	{name: "study.json", opening: `^\{\n  "generator": "Clearway",`, optional: true},
	{name: "runs.csv", opening: `^variant,seed,p50_s,p90_s,p100_s,trapped,casualties\n`, optional: true},
	{name: "zones.csv", opening: `^variant,seed,zone,group,p50_s,p90_s,p100_s,trapped,casualties,`, optional: true},
	{name: "report.html", opening: `<meta name="generator" content="Clearway">`},
	{name: "timeline.csv", opening: `^time_s,evacuees,waiting,moving,safe,trapped,casualties\n`},
	{name: "roads.geojson", opening: `^\{"type":"FeatureCollection","generator":"Clearway",`},
	{name: "timing.json", opening: `^\{\n  "generator": "Clearway",`},
	{name: "people.csv", opening: `^id,lon,lat,zone,mode,depart_s,safe_s,destination,outcome,reason[,\n]`, optional: true},
	{
		name: "vehicles.csv", optional: true,
		opening: `^vehicle,kind,seats,trips,loads,people,km,mean_wait_s,roads_cleared,wrecked_s\n`,
	},
	{name: "margins.csv", opening: `^place,lon,lat,people,caught,hazard_s,margin_s\n`, optional: true},
}

func resultNamed(name string) (result, bool) {
	for _, r := range results {
		if r.name == name {
			return r, true
		}
	}
	return result{}, false
}

type owner uint8

const (
	nobody owner = iota
	anEarlierRun
	theUser
)

// ownerOf takes whatever it cannot read or recognise to be the user's, links and folders too.
func ownerOf(path string) owner {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nobody
	}
	r, known := resultNamed(filepath.Base(path))
	if err != nil || !known || !info.Mode().IsRegular() {
		return theUser
	}
	file, err := os.Open(path)
	if err != nil {
		return theUser
	}
	defer func() { _ = file.Close() }()
	head, err := io.ReadAll(io.LimitReader(file, 16<<10))
	if err != nil || !regexp.MustCompile(r.opening).Match(head) {
		return theUser
	}
	return anEarlierRun
}
