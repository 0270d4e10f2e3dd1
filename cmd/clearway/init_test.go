package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/clearway-sim/clearway"
)

func TestInitDownloadsAMapAndWritesAScenarioForIt(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, "testdata/village/map.osm")
	}))
	defer server.Close()
	path := filepath.Join(t.TempDir(), "village.yaml")
	command := initCommand()
	command.SetOut(io.Discard)
	command.SetErr(io.Discard)
	command.SetArgs([]string{"--server", server.URL, "--bbox", "6.99,47.99,7.04,48.01", "--out", path})
	if err := command.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := clearway.Load(t.Context(), path); err != nil {
		t.Error(err)
	}
}
