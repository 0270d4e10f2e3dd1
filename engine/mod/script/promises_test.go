package script

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/clearway-sim/clearway/engine/mod"
	"github.com/clearway-sim/clearway/internal/apirecord"
)

// Starlark's own names are here too, since an upgrade of it could take one away.
func TestPromisesOfManifestsAndGlobalsAreKept(t *testing.T) {
	lines := describeManifest()
	for _, globals := range []starlark.StringDict{predeclared, starlark.Universe} {
		for name, value := range globals {
			if lines = append(lines, fmt.Sprintf("%s: %s is %s", mainFile, name, value.Type())); value.Type() == "int" {
				lines = append(lines, fmt.Sprintf("%s: %s = %s", mainFile, name, value))
			}
		}
	}
	if err := apirecord.Check("../../../api/scripts.txt", lines); err != nil {
		t.Error(err)
	}
}

// describeManifest offers the reader a key for each field of a manifest, and then leaves each out in turn.
func describeManifest() (lines []string) {
	var keys []string
	for field := range reflect.TypeFor[mod.Manifest]().Fields() {
		keys = append(keys, strings.ToLower(field.Name))
	}
	read := func(keys []string) (reflect.Value, error) {
		m, err := parseManifest([]byte(strings.Join(keys, ": a\n") + ": a\n"))
		return reflect.ValueOf(m), err
	}
	whole, err := read(keys)
	for i, key := range keys {
		if err != nil || whole.Field(i).IsZero() {
			continue
		}
		need := "optional"
		if _, err := read(slices.Delete(slices.Clone(keys), i, i+1)); err != nil {
			need = "required"
		}
		lines = append(lines, fmt.Sprintf("%s: %s is %s, and %s", manifestFile, key, whole.Field(i).Type(), need))
	}
	return lines
}
