package world

import (
	"errors"
	"io"
	"testing"

	"github.com/clearway-sim/clearway/engine/cadence"
)

func hash(t *testing.T, w *World[uint64]) uint64 {
	t.Helper()
	sum, err := w.Hash()
	must(t, err)
	return sum
}

func TestTheHashSeesEveryPartOfTheState(t *testing.T) {
	type testWorld = *World[uint64]
	seen := map[uint64]string{}
	for name, change := range map[string]func(testWorld){
		"nothing":           func(testWorld) {},
		"beat":              func(w testWorld) { w.SkipTo(2) },
		"state":             func(w testWorld) { w.Cell(0).(*scripted).state = []byte{1} },
		"neighbour's state": func(w testWorld) { w.Cell(1).(*scripted).state = []byte{1} },
		"started":           func(w testWorld) { w.cells[1] = nil },
		"due":               func(w testWorld) { w.agenda.setDue(0, 9, 1) },
		"unstarted due":     func(w testWorld) { w.cells[1] = nil; w.agenda.setDue(1, 9, 1) },
		"wake":              func(w testWorld) { must(t, w.Wake(0, 9)) },
		"later wake":        func(w testWorld) { must(t, w.Wake(0, 10)) },
		"message":           func(w testWorld) { must(t, w.Post(0, 1)) },
		"body":              func(w testWorld) { must(t, w.Post(0, 2)) },
		"recipient":         func(w testWorld) { must(t, w.Post(1, 1)) },
		"sender":            func(w testWorld) { must(t, w.Post(0, 1)); w.mail.sent[0].messages[0].From = 1 },
	} {
		w := script(t, 2, 1, sleep)
		w.Step()
		change(w)
		sum := hash(t, w)
		if other, ok := seen[sum]; ok {
			t.Errorf("%q and %q hash alike", name, other)
		}
		seen[sum] = name
	}
}

func TestTheHashReportsWhatCannotBeEncoded(t *testing.T) {
	w := script(t, 1, 1, sleep)
	w.Step()
	w.Cell(0).(*scripted).err = io.ErrShortWrite
	if _, err := w.Hash(); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	bare, err := New(Config[uint64]{Threads: 1, Start: func(int, cadence.Beat) Cell[uint64] { return nil }})
	must(t, err)
	if _, err := bare.Hash(); err == nil {
		t.Error("hashed without a way to encode messages")
	}
}
