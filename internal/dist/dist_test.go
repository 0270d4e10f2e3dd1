package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/clearway-sim/clearway/internal/expect"
)

func tree(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// linking returns one package of a module that has these files.
func linking(t *testing.T, folder string, files fs.FS) []goPackage {
	root := t.TempDir()
	expect.Must(0, os.CopyFS(root, files))
	return []goPackage{{Dir: filepath.Join(root, folder), Module: goModule{Path: "lib", Version: "v1", Dir: root}}}
}

func TestNoticesHoldTheTextsOfLinkedFoldersOnly(t *testing.T) {
	text := string(notices(expect.Must(goParts(linking(t, "a/b", tree(
		"LICENSE.txt", "top terms", "NOTICE", "top credit", "a/COPYING", "borrowed terms",
		"a/b/license.go", "some code", "c/LICENSE", "unlinked terms"))))))
	for phrase, want := range map[string]bool{
		"lib v1": true, "top terms": true, "top credit": true, "borrowed terms": true,
		"some code": false, "unlinked terms": false,
	} {
		if strings.Contains(text, phrase) != want {
			t.Errorf("holding %q should be %v in\n%s", phrase, want, text)
		}
	}
}

func TestAModuleWithoutALicenceFailsTheBuild(t *testing.T) {
	_, err := goParts(linking(t, "a", tree("NOTICE", "credit", "a/LICENSE", "covers a part")))
	if err == nil || !strings.Contains(err.Error(), "lib v1 has no licence file") {
		t.Errorf("got %v", err)
	}
}

func TestEveryTargetLinksOnlyLicensedModules(t *testing.T) {
	if testing.Short() {
		t.Skip("lists the program's packages for each system")
	}
	t.Chdir("../..")
	for _, system := range []string{"linux", "darwin", "windows"} {
		text := string(notices(expect.Must(goParts(expect.Must(target{system, "amd64"}.packages())))))
		for _, want := range []string{"Go standard library", "github.com/spf13/cobra", "EPSG Geodetic Parameter Dataset"} {
			if !strings.Contains(text, want) {
				t.Errorf("the notices for %s lack %s", system, want)
			}
		}
		if strings.Contains(text, "mousetrap") != (system == "windows") || strings.Contains(text, "chromedp") {
			t.Errorf("the notices for %s are not those of its own modules", system)
		}
	}
}

func TestWhatMapLibreBundlesNeedsALicenceToo(t *testing.T) {
	web := tree("maplibre/m.mjs", "code", mapLibre+"/dist/m.mjs", "code",
		mapLibre+"/dist/m.mjs.map", `{"sources": ["../src/own.ts", "../node_modules/@a/b/index.js"]}`,
		mapLibre+"/package.json", `{"name": "maplibre-gl"}`, mapLibre+"/LICENSE.txt", "map terms",
		"node_modules/@a/b/package.json", `{"name": "@a/b"}`, "node_modules/@a/b/README.md", "# License\nMIT")
	if _, err := mapLibreParts(web); err == nil || !strings.Contains(err.Error(), "@a/b has no licence") {
		t.Errorf("with a licence that is only named, got %v", err)
	}
	web["node_modules/@a/b/README.md"].Data = []byte("# License\nCopyright B\nPermission is hereby granted")
	if text := string(notices(expect.Must(mapLibreParts(web)))); !strings.Contains(text, "map terms") ||
		!strings.Contains(text, "Copyright B") {
		t.Errorf("got\n%s", text)
	}
	web["maplibre/m.mjs"].Data = []byte("another version")
	if _, err := mapLibreParts(web); err == nil {
		t.Error("the notices were of another version than the embedded one")
	}
	delete(web, "maplibre/m.mjs")
	if _, err := mapLibreParts(web); err == nil {
		t.Error("a page without MapLibre would be released")
	}
}

func TestArchivesUnpackIntoOneFolderWithARunnableProgram(t *testing.T) {
	files := []file{{"clearway", []byte("program"), 0o755}}
	unpacked := expect.Must(gzip.NewReader(bytes.NewReader(expect.Must(tarred("top", files)))))
	header := expect.Must(tar.NewReader(unpacked).Next())
	if header.Name != "top/clearway" || header.Mode != 0o755 || header.Size != 7 {
		t.Errorf("the tar file holds %+v", header)
	}
	packed := expect.Must(zipped("top", files))
	archive := expect.Must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	if got := expect.Must(fs.ReadFile(archive, "top/clearway")); string(got) != "program" {
		t.Errorf("the zip file holds %q", got)
	}
}

func TestTargetsAreChosenByName(t *testing.T) {
	if got := expect.Must(chooseTargets([]string{"darwin/arm64"})); !slices.Equal(got, []target{{"darwin", "arm64"}}) {
		t.Errorf("got %v", got)
	}
	if got := expect.Must(chooseTargets(nil)); len(got) != 6 {
		t.Errorf("by default, got %v", got)
	}
	if _, err := chooseTargets([]string{"linux"}); err == nil {
		t.Error("a system without a processor was taken")
	}
}
