package study

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// program names this very build. If the executable cannot be read, it matches no other process.
var program = sync.OnceValue(func() string {
	if path, err := os.Executable(); err == nil {
		if self := readInput(path); self.digest != "" {
			return self.digest
		}
	}
	return rand.Text()
})

// input is a file as it was when its digest was taken. One that cannot be read has none, and building the town says
// why if it matters.
type input struct {
	path, digest string
	info         fs.FileInfo
}

func readInput(path string) input {
	in := input{path: path}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return in
	}
	file, err := os.Open(path)
	if err != nil {
		return in
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err == nil {
		in.digest, in.info = fmt.Sprintf("%x", hash.Sum(nil)), info
	}
	return in
}

func (in input) checkUnchanged() error {
	if in.info == nil {
		return nil
	}
	now, err := os.Stat(in.path)
	if err == nil && now.Size() == in.info.Size() && now.ModTime().Equal(in.info.ModTime()) {
		return nil
	}
	if readInput(in.path).digest == in.digest {
		return nil
	}
	return fault.Place{File: in.path}.Errorf("the file changed while the study was running").
		Fix("run the study again, which redoes only the runs that depend on it")
}

// fingerprinter reads each file once, however many variants name it.
type fingerprinter struct {
	scenarioText []byte
	inputs       map[string][]input
}

func newFingerprinter(scenarioText []byte) *fingerprinter {
	return &fingerprinter{scenarioText, map[string][]input{}}
}

// of digests all that a variant's runs depend on but the seed. Folders are left out, so a study can be moved.
func (f *fingerprinter) of(s *scenario.Scenario, changes []string) (fingerprint string, inputs []input) {
	text := fmt.Appendf(nil, "%q %q %q\n", program(), f.scenarioText, changes)
	for _, named := range namedPaths(s) {
		if _, known := f.inputs[named]; !known {
			for _, path := range filesBehind(named) {
				f.inputs[named] = append(f.inputs[named], readInput(path))
			}
		}
		for _, in := range f.inputs[named] {
			text = fmt.Appendf(text, "%q %s\n", filepath.Base(in.path), in.digest)
		}
		inputs = append(inputs, f.inputs[named]...)
	}
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:16]), inputs
}
