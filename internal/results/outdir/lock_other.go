//go:build !unix

package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// lock keeps other runs out of dir until unlock is called or this process dies.
// Windows refuses to remove a file that is open, which tells a live run's lock from a dead one's.
func lock(dir string) (unlock func(), err error) {
	path := filepath.Join(dir, ".clearway-lock")
	_ = os.Remove(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, errBusy
	}
	if err != nil {
		return nil, err
	}
	return func() {
		_ = file.Close()
		_ = os.Remove(path)
	}, nil
}
