// Package inputs lists the files behind a scenario, and tells whether two runs have the same inputs.
//
// A fingerprint covers the contents and names of files but not their folders, so a project can be moved.
package inputs

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// Inputs is all that a town is built from. Make it before the town, so that a file that changes in between is noticed.
type Inputs struct {
	Scenario  *scenario.Scenario
	Text      []byte
	Overrides []string
	// Files holds all that a reader may open, but the scenario itself.
	Files []*File
}

// Read parses the scenario at path with its overrides, and lists its files.
func Read(path string, overrides []string) (*Inputs, error) {
	text, err := scenario.ReadText(path)
	if err != nil {
		return nil, err
	}
	s, err := scenario.Parse(path, text, overrides)
	if err != nil {
		return nil, err
	}
	return Of(s, text, overrides), nil
}

// Of lists the files of a scenario that was parsed from text and overrides.
func Of(s *scenario.Scenario, text []byte, overrides []string) *Inputs {
	return Catalogue{}.Of(s, text, overrides)
}

// Catalogue holds files by the path that names them, so that each is digested once however many scenarios use it.
type Catalogue map[string][]*File

// Of is the function Of, with the files that are already listed shared.
func (c Catalogue) Of(s *scenario.Scenario, text []byte, overrides []string) *Inputs {
	in, seen := &Inputs{Scenario: s, Text: text, Overrides: slices.Clone(overrides)}, map[string]bool{}
	for _, path := range Paths(s) {
		named := *path
		if _, known := c[named]; !known {
			for _, path := range filesBehind(named) {
				file := Stat(path)
				file.Named = named
				c[named] = append(c[named], file)
			}
		}
		if !seen[named] {
			seen[named], in.Files = true, append(in.Files, c[named]...)
		}
	}
	return in
}

// Fingerprint digests the inputs as they were when listed. It fails if a file changed before its digest was taken.
func (in *Inputs) Fingerprint() (Fingerprint, error) {
	ofScenario, err := digestOfScenario(in.Text)
	if err != nil {
		return Fingerprint{}, err
	}
	f := Fingerprint{Scenario: ofScenario}
	for _, override := range in.Overrides {
		f.Overrides = append(f.Overrides, string(usertext.UTF8([]byte(override))))
	}
	for _, file := range in.Files {
		sum := file.Digest()
		if sum == "" && file.HasChanged() {
			return Fingerprint{}, fault.Place{File: file.Path}.Errorf("the file changed after it was read").
				Fix("start again, and leave it alone meanwhile")
		}
		// Names are kept in JSON, which holds only UTF-8.
		name := usertext.Compose(string(usertext.UTF8([]byte(filepath.Base(file.Path)))))
		f.Files = append(f.Files, Digest{Name: name, SHA256: sum})
	}
	return f, nil
}

// digestOfScenario covers the keys and values as they are typed, and not the comments, layout or encoding. It leaves
// out the defaults and the program's own types, so that a later release finds the same digest in the same file.
func digestOfScenario(text []byte) (string, error) {
	plain, err := scenario.Edited(text, nil, nil)
	hash := sha256.New()
	for line := range bytes.Lines(plain) {
		if line[0] != '#' {
			hash.Write(line)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
