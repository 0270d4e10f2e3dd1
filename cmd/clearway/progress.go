package main

import (
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/clearway-sim/clearway"
	"github.com/clearway-sim/clearway/internal/words"
)

// progressBar shows the share of the evacuees so far whose outcome is known. Failing to draw it is no reason to stop.
type progressBar struct{ bar *progressbar.ProgressBar }

// newProgressBar returns nil unless standard error is a terminal.
func newProgressBar() *progressBar {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	const width = 30
	return &progressBar{progressbar.NewOptions(100,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(width), progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd(),
		progressbar.OptionSetDescription("reading the map"), progressbar.OptionSetRenderBlankState(true))}
}

func (p *progressBar) show(t clearway.Tally) {
	p.bar.Describe(fmt.Sprintf("%s: %s of %s out", words.Duration(float64(t.TimeS)), words.Count(t.Safe),
		words.Count(t.Evacuees)))
	// It stays short of full, since a later order may add evacuees.
	_ = p.bar.Set(min(99, 100*(t.Evacuees-t.Waiting-t.Moving)/max(1, t.Evacuees)))
}

// clear blanks the whole line, since the terminal echoes a ^C beyond the bar's end.
func (p *progressBar) clear() {
	if p == nil {
		return
	}
	_ = p.bar.Clear()
	if columns, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && columns > 0 {
		fmt.Fprintf(os.Stderr, "%*s\r", columns-1, "")
	}
}
