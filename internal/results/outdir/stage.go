package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// The staging folder and its parts. Which parts exist says how far a killed run had come.
const (
	stagingName = ".clearway-staging"
	// fresh holds the files being written.
	fresh = "new"
	// retired holds the earlier results while they are replaced.
	retired = "old"
	// ready is fresh, renamed once all the earlier results are retired.
	ready = "ready"
)

// stage moves files between a folder and its staging folder, such that files of two runs never lie side by side.
type stage struct {
	dir    string
	rename func(from, to string) error
}

func (s stage) path(parts ...string) string {
	return filepath.Join(s.dir, stagingName, filepath.Join(parts...))
}

func (s stage) open() error {
	if err := s.settle(); err != nil {
		return err
	}
	if err := os.MkdirAll(s.path(fresh), 0o777); err != nil {
		return err
	}
	return os.Mkdir(s.path(retired), 0o777)
}

// swap retires the earlier results and moves the named files in. The summary is the first to go and the last to come,
// so whoever sees it sees the rest. After a failure, settle brings the earlier results back.
func (s stage) swap(names []string) error {
	for _, r := range results {
		if path := filepath.Join(s.dir, r.name); ownerOf(path) == anEarlierRun {
			if err := s.rename(path, s.path(retired, r.name)); err != nil {
				return err
			}
		}
	}
	if err := s.rename(s.path(fresh), s.path(ready)); err != nil {
		return err
	}
	var placed []string
	for _, r := range slices.Backward(results) {
		if !slices.Contains(names, r.name) {
			continue
		}
		if err := s.rename(s.path(ready, r.name), filepath.Join(s.dir, r.name)); err != nil {
			return errors.Join(err, s.withdraw(placed))
		}
		placed = append(placed, r.name)
	}
	return nil
}

func (s stage) withdraw(placed []string) error {
	for _, name := range placed {
		if err := s.rename(filepath.Join(s.dir, name), s.path(ready, name)); err != nil {
			return err
		}
	}
	return s.rename(s.path(ready), s.path(fresh))
}

// settle leaves one whole set of results in the folder, wherever swap stopped, and removes the staging folder.
func (s stage) settle() error {
	keep, drop := retired, fresh
	if exists(s.path(ready)) {
		keep, drop = ready, retired
	}
	for _, r := range slices.Backward(results) {
		if from, to := s.path(keep, r.name), filepath.Join(s.dir, r.name); exists(from) && !exists(to) {
			if err := s.rename(from, to); err != nil {
				return err
			}
		}
	}
	// Retired files must be gone before ready is, or a kill in between would bring them back.
	if err := os.RemoveAll(s.path(drop)); err != nil {
		return err
	}
	return os.RemoveAll(s.path())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
