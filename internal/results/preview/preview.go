// Package preview draws a town before it is run, as a page on which a click copies a point or a road's id.
package preview

import (
	"bytes"
	_ "embed"
	"errors"
	"html/template"
	"io"
	"os"
	"strings"

	"github.com/clearway-sim/clearway/internal/durable"
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/results/findings"
	"github.com/clearway-sim/clearway/internal/results/report"
	"github.com/clearway-sim/clearway/internal/results/report/svgmap"
	"github.com/clearway-sim/clearway/internal/web"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// signature is in the head of every page, and tells it from a file of the user's.
const signature = `<meta name="generator" content="clearway check">`

// Write writes the page for a survey of a town, with the description that `check` prints.
func Write(w io.Writer, survey *findings.Findings, description string) error {
	var figure strings.Builder
	atlas, err := svgmap.WritePreview(&figure, survey)
	if err != nil {
		return err
	}
	return template.Must(template.New("page").Parse(pageSource)).Execute(report.ValidText(w), map[string]any{
		"Name": survey.Summary.Name, "Description": description, "Atlas": atlas, "Map": template.HTML(figure.String()),
		"Assets": report.NewAssets(svgmap.Style+pageStyle, web.PreviewScript()),
	})
}

// Save writes the page at path, whole or not at all. It replaces only an earlier page of its own.
func Save(path string, survey *findings.Findings, description string) error {
	place := fault.Place{File: path}
	if _, err := os.Lstat(path); err == nil && !isOwn(path) {
		return place.Errorf("the file exists and is not a page that `check` drew").
			Fix("name a new file for the page, such as map.html; the scenario names the map to read")
	}
	if err := durable.WriteFile(path, func(w io.Writer) error { return Write(w, survey, description) }); err != nil {
		return place.Errorf("the page cannot be saved here (%v)", errors.Unwrap(err)).Fix("choose another folder")
	}
	return nil
}

func isOwn(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // Nothing was written.
	head, err := io.ReadAll(io.LimitReader(file, 512))
	return err == nil && bytes.Contains(head, []byte(signature))
}
