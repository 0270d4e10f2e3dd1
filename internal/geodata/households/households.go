// Package households reads a table that lists where people live.
package households

import (
	"errors"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// List is a checked households file.
type List struct {
	Rows []Row
	// Destinations holds the distinct names in the destination column, in order of first use.
	Destinations []string
	Warnings     []fault.Warning
}

// Row is one or more households that are alike.
type Row struct {
	At geo.Point
	// Line counts the file's lines from 1.
	Line       int32
	Households int32
	// DepartS is the delay after the order, or -1 when absent.
	DepartS float64
	// People, Cars, Pets and NeedsHelp count for each household. Cars and NeedsHelp are -1 when absent.
	People, Cars, Pets, NeedsHelp int16
	// Destination is an index into Destinations, or -1.
	Destination int32
}

// Read reads and checks a households file.
func Read(file scenario.File) (*List, error) { return nil, errors.ErrUnsupported }
