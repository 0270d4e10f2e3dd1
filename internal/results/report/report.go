// Package report writes a run's findings as one self-contained page for a decision maker.
package report

import (
	"html/template"
	"io"

	"github.com/clearway-sim/clearway/internal/results/findings"
)

// Write writes the page. The same findings give the same bytes.
func Write(w io.Writer, f *findings.Findings) error {
	const page = `<!doctype html><meta charset="utf-8"><meta name="generator" content="Clearway"><h1>{{.}}</h1>`
	return template.Must(template.New("page").Parse(page)).Execute(w, Headline(&f.Summary))
}
