package outdir

import (
	"errors"
	"maps"
	"os"
	"testing"
)

// renames is how many it takes to replace three files with two.
const renames = 3 + 1 + 2

// failRenames makes the batch's renames fail where broken says so. They are counted from 0.
func failRenames(b *Batch, broken func(n int) bool) {
	n := -1
	b.stage.rename = func(from, to string) error {
		if n++; broken(n) {
			return errors.New("broken")
		}
		return os.Rename(from, to)
	}
}

func TestAnyFailedRenameRollsBack(t *testing.T) {
	for failing := range renames {
		dir := holding(t, run("old", true))
		b := staged(t, dir, run("new", false))
		failRenames(b, func(n int) bool { return n == failing })
		if b.Commit() == nil {
			t.Errorf("rename %d: no error", failing)
		}
		expect(t, dir, run("old", true))
	}
}

func TestTheNextRunMendsAKillAtAnyStep(t *testing.T) {
	for last := range renames + 1 {
		dir := holding(t, run("old", true))
		b := staged(t, dir, run("new", false))
		failRenames(b, func(n int) bool { return n >= last })
		if err := b.stage.swap(b.names); (err == nil) != (last == renames) {
			t.Fatalf("after %d renames: %v", last, err)
		}
		b.unlock()

		staged(t, dir, nil).Discard()
		if got := contents(t, dir); !maps.Equal(got, run("old", true)) && !maps.Equal(got, run("new", false)) {
			t.Errorf("after %d renames: %v", last, got)
		}
	}
}
