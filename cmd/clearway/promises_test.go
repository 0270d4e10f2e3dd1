package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/clearway-sim/clearway"
	"github.com/clearway-sim/clearway/internal/apirecord"
	"github.com/clearway-sim/clearway/internal/expect"
	"github.com/clearway-sim/clearway/internal/results/files"
)

func TestPromisesOfTheCommandLineAreKept(t *testing.T) {
	lines := []string{
		fmt.Sprint("status ", failed, " is a failure"),
		fmt.Sprint("status ", badInput, " is bad input"),
		fmt.Sprint("status ", interrupted, " is an interruption"),
	}
	var describe func(*cobra.Command)
	describe = func(command *cobra.Command) {
		lines = append(lines, command.CommandPath())
		command.LocalFlags().VisitAll(func(f *pflag.Flag) {
			flag := command.CommandPath() + " --" + f.Name
			lines = append(lines, fmt.Sprintf("%s %s, by default %q", flag, f.Value.Type(), f.DefValue))
			if f.Shorthand != "" {
				lines = append(lines, flag+" is also -"+f.Shorthand)
			}
		})
		for _, inner := range command.Commands() {
			describe(inner)
		}
	}
	describe(rootCommand())
	if err := apirecord.Check("../../api/commands.txt", lines); err != nil {
		t.Error(err)
	}
}

// The inner keys of summary.json and study.json are in api/go.txt, as the tags of their fields.
func TestPromisesOfResultFilesAreKept(t *testing.T) {
	job := clearway.Job{Scenario: village, Out: t.TempDir(), People: true, Overrides: []string{
		"fleet=[{kind: bus, count: 1, base: [7.03, 48.0]}]", "hazards=[{kind: flood, area: everywhere, depth: 1, at: 2h}]",
	}}
	expect.Must(job.Do(t.Context()))
	lines := append(describeFolder(job.Out, ""), apirecord.Keys("timing.json key ", reflect.TypeFor[files.Timing]())...)

	study := clearway.Study{File: filepath.Join(t.TempDir(), "study.yaml"), Out: t.TempDir()}
	text := fmt.Sprintf("scenario: %q\nseeds: 1\nvariants: [{name: base}]", expect.Must(filepath.Abs(village)))
	expect.NoError(t, os.WriteFile(study.File, []byte(text), 0o644))
	expect.Must(study.Do(t.Context()))
	expect.NoError(t, apirecord.Check("../../api/results.txt", append(lines, describeFolder(study.Out, "study: ")...)))
}

func describeFolder(dir, prefix string) (lines []string) {
	for _, entry := range expect.Must(os.ReadDir(dir)) {
		if name := entry.Name(); !entry.IsDir() {
			text := expect.Must(os.ReadFile(filepath.Join(dir, name)))
			lines = append(lines, expect.Must(apirecord.File(prefix+name, text))...)
		}
	}
	return lines
}

var (
	choicesInRefusal = regexp.MustCompile(`(?:use one of|its one key is) ([a-z_, -]+)`)
	metricLine       = regexp.MustCompile(`(?m)^# TYPE (clearway_\w+ \w+)$`)
	labelledSample   = regexp.MustCompile(`(?m)^(clearway_\w+)\{(.*)\}`)
	labelName        = regexp.MustCompile(`(\w+)="`)
)

// A server tells its commands, and the keys of each, when it refuses one that it does not know.
func TestPromisesOfALiveServerAreKept(t *testing.T) {
	ask := servePaused(t)
	choices := func(command string) []string {
		if match := choicesInRefusal.FindSubmatch(ask("POST", "/api/v1/commands", command)); match != nil {
			return strings.Split(string(match[1]), ", ")
		}
		return nil
	}
	var lines []string
	for _, kind := range choices(`{"type": "xxxxxxxxxxxx"}`) {
		lines = append(lines, "command "+kind)
		for _, key := range choices(`{"type": "` + kind + `", "xxxxxxxxxxxx": 1}`) {
			lines = append(lines, "command "+kind+" key "+key)
		}
	}

	ask("POST", "/api/v1/commands", `{"type": "close-road", "street": "Church Lane"}`)
	ask("POST", "/api/v1/commands", `{"type": "step", "seconds": 60}`)
	ask("POST", "/api/v1/commands", `{"type": "rewind", "time_s": 0}`)
	lines = append(lines, expect.Must(apirecord.File("commands.jsonl", ask("GET", "/api/v1/log", "")))...)

	metrics := string(ask("GET", "/metrics", ""))
	for _, metric := range metricLine.FindAllStringSubmatch(metrics, -1) {
		lines = append(lines, "metric "+metric[1])
	}
	for _, sample := range labelledSample.FindAllStringSubmatch(metrics, -1) {
		for _, label := range labelName.FindAllStringSubmatch(sample[2], -1) {
			lines = append(lines, "metric "+sample[1]+" label "+label[1])
		}
	}
	expect.NoError(t, apirecord.Check("../../api/live.txt", lines))
}

// servePaused serves the village until the test ends, and returns what gives the answer to a request.
func servePaused(t *testing.T) func(method, path, body string) []byte {
	ready, ended := make(chan string, 1), make(chan error, 1)
	server := clearway.Server{
		Scenario: village, State: t.TempDir(), Listen: "127.0.0.1:0", Paused: true,
		Ready: func(url string) { ready <- url },
	}
	go func() { ended <- server.Serve(t.Context()) }()
	var url string
	select {
	case url = <-ready:
		t.Cleanup(func() { expect.NoError(t, <-ended) })
	case err := <-ended:
		t.Fatal(err)
	}
	return func(method, path, body string) []byte {
		request := expect.Must(http.NewRequestWithContext(t.Context(), method, url+path, strings.NewReader(body)))
		response := expect.Must(http.DefaultClient.Do(request))
		defer func() { _ = response.Body.Close() }()
		return expect.Must(io.ReadAll(response.Body))
	}
}
