package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"

	"github.com/clearway-sim/clearway/bench/internal/sumo"
)

// work is what a program simulated. Costs compare only if every car arrived, so anything less is an error.
type work struct {
	arrived                int
	p90S, p100S, vehicleKm float64
	links                  int64
	// outBy holds the share that is out at each minute.
	outBy []float64
}

// clearwayWork reads a folder of results. Its clearance times count people, so all cars must carry as many.
func clearwayWork(out string, cars int) (work, error) {
	summary, err := readSummary(out)
	if err != nil {
		return work{}, err
	}
	w := work{vehicleKm: summary.Traffic.VehicleKm, links: summary.Traffic.LinkTraversals}
	for _, exit := range summary.Exits {
		w.arrived += exit.Vehicles
	}
	if w.arrived != cars || summary.ClearanceS.P100 == nil {
		return work{}, fmt.Errorf("in Clearway, %d of %d cars arrived, and %d of %d people",
			w.arrived, cars, summary.People.Safe, summary.People.Evacuees)
	}
	w.p90S, w.p100S = *summary.ClearanceS.P90, *summary.ClearanceS.P100
	w.outBy, err = readCurve(out, summary.People.Evacuees)
	return w, err
}

func readCurve(out string, evacuees int) (outBy []float64, _ error) {
	text, err := os.ReadFile(filepath.Join(out, "timeline.csv"))
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	for i := 1; err == nil && i < len(rows); i++ {
		var safe int
		safe, err = strconv.Atoi(rows[i][slices.Index(rows[0], "safe")])
		outBy = append(outBy, float64(safe)/float64(evacuees))
	}
	return outBy, err
}

func sumoWork(outcome sumo.Outcome, cars int) (work, error) {
	w := work{arrived: len(outcome.Trips)}
	if w.arrived != cars {
		return work{}, fmt.Errorf("in SUMO, %d of %d cars arrived", w.arrived, cars)
	}
	var arrivalsS []float64
	for _, trip := range outcome.Trips {
		arrivalsS = append(arrivalsS, trip.ArrivalS())
		w.vehicleKm += trip.LengthM / 1000
	}
	slices.Sort(arrivalsS)
	w.p90S, w.p100S = arrivalsS[(9*cars-1)/10], arrivalsS[cars-1]
	for minute := 0.0; 60*minute < w.p100S; minute++ {
		out := sort.Search(cars, func(i int) bool { return arrivalsS[i] > 60*minute })
		w.outBy = append(w.outBy, float64(out)/float64(cars))
	}
	return w, nil
}
