package apirecord

import (
	"bytes"
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/clearway-sim/clearway/internal/expect"
)

const module = "github.com/clearway-sim/clearway"

var notPublic = regexp.MustCompile(`/(bench|examples|internal)(/|$)`)

func decoded(text []byte) (document any) {
	expect.Must(0, json.Unmarshal(expect.Must(yaml.YAMLToJSON(text)), &document))
	return document
}

func TestPromisesOfFormatsAreKept(t *testing.T) {
	t.Chdir("../..")
	for record, lines := range map[string][]string{
		"api/scenario.txt": Schema("scenario", decoded(expect.Must(os.ReadFile("schema/scenario.schema.json")))),
		"api/study.txt":    Schema("study", decoded(expect.Must(os.ReadFile("schema/study.schema.json")))),
		"api/http.txt":     OpenAPI(decoded(expect.Must(os.ReadFile("internal/server/openapi.yaml")))),
	} {
		if err := Check(record, lines); err != nil {
			t.Error(err)
		}
	}
}

func TestPromisesOfGoPackagesAreKept(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the module")
	}
	t.Chdir("../..")
	compiled := map[string]string{}
	var public []string
	list := exec.Command("go", "list", "-pgo=off", "-deps", "-export", "-json=ImportPath,Name,Dir,Export", "./...")
	list.Stderr = os.Stderr
	for decoder := json.NewDecoder(bytes.NewReader(expect.Must(list.Output()))); decoder.More(); {
		var p struct{ ImportPath, Name, Dir, Export string }
		expect.Must(0, decoder.Decode(&p))
		compiled[p.ImportPath] = p.Export
		if strings.HasPrefix(p.ImportPath, module) {
			expect.Must(os.ReadDir(p.Dir)) // So that `go test` does not reuse a result from before a change.
			if p.Export != "" && p.Name != "main" && !notPublic.MatchString(p.ImportPath) {
				public = append(public, p.ImportPath)
			}
		}
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	var packages []*types.Package
	for _, path := range public {
		packages = append(packages, expect.Must(reader.Import(path)))
	}
	if err := Check("api/go.txt", Go(module, packages...)); err != nil {
		t.Error(err)
	}
}
