package live

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/expect"
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/sim"
)

// version1 returns a place whose state folder is a copy of testdata/v1.
func version1(t *testing.T) *place {
	p := &place{T: t, config: Config{
		Source:  expect.Must(exercise.Load(t.Context(), "../exercise/testdata/v1/scenario.yaml", nil)),
		Options: exercise.Options{Options: sim.Options{Seed: 1, Threads: 1, AllErrands: true}},
		State:   t.TempDir(), Log: slog.New(slog.DiscardHandler),
	}}
	expect.NoError(t, os.CopyFS(p.config.State, os.DirFS("testdata/v1")))
	return p
}

// A failure here means that users' state folders and command logs no longer open: see "Changing the format" in
// docs/checkpoints.md.
func TestAVersion1StateFolderOpens(t *testing.T) {
	city := version1(t).run()
	if got := city.now(); got.Frame != 2752 || !got.Paused || got.Speed != 2.5 || got.People.Moving == 0 {
		t.Errorf("the status is %+v", got)
	}
	list := expect.Must(city.Commands(t.Context()))
	if len(list) != 3 || list[0].Undone || list[1].Undone || !list[2].Undone || list[0].TimeS != 300.5859375 {
		t.Errorf("the commands are %+v", list)
	}
	scene := expect.Must(city.Look(t.Context(), Query{}))
	expect.Equal(t, "the fleet, with the bus that was added", len(scene.Town.Fleet), 3)
}

func TestAStateFolderOfALaterVersionIsRefusedAndLeftAlone(t *testing.T) {
	for name, key := range map[string]string{"clock.json": `"clearway_clock":`, "commands.jsonl": `"clearway_commands":`} {
		p := version1(t)
		path := filepath.Join(p.config.State, name)
		later := strings.Replace(string(expect.Must(os.ReadFile(path))), key+"1", key+"2", 1)
		expect.NoError(t, os.WriteFile(path, []byte(later), 0o666))
		if _, err := Open(t.Context(), p.config); !fault.IsInput(err) || !strings.Contains(err.Error(), "a newer Clearway") {
			t.Errorf("%s: got %v", name, err)
		}
		expect.Equal(t, name, string(expect.Must(os.ReadFile(path))), later)
	}
}
