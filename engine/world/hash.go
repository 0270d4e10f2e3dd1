package world

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"
)

// Hash returns a digest of the whole state: the beat, when each cell is due, each started cell's encoding, the wakes
// to come and the undelivered messages. It is the same on any platform and number of threads, and not cryptographic.
func (w *World[M]) Hash() (uint64, error) {
	w.mustBeBetweenBeats()
	if w.config.AppendMessage == nil {
		return 0, errors.New("world: hashing needs an AppendMessage function")
	}
	// Cells and bodies are digested one by one, so that bytes cannot pass from one to its neighbour unnoticed.
	var state []byte
	note := func(numbers ...uint64) {
		for _, n := range numbers {
			state = binary.LittleEndian.AppendUint64(state, n)
		}
	}
	note(uint64(w.now), uint64(len(w.cells)), uint64(len(w.agenda.alarms)))
	hasher := xxh3.New()
	for index, cell := range w.cells {
		if cell == nil {
			note(uint64(w.agenda.due[index]), 0)
			continue
		}
		hasher.Reset()
		if err := cell.Encode(hasher); err != nil {
			return 0, fmt.Errorf("world: encoding cell %d: %w", index, err)
		}
		note(uint64(w.agenda.due[index]), 1, hasher.Sum64())
	}
	for _, alarm := range w.agenda.alarms {
		note(uint64(alarm))
	}
	var body []byte
	for m := range w.Undelivered() {
		body = w.config.AppendMessage(body[:0], &m.Body)
		note(uint64(m.From), uint64(m.To), xxh3.Hash(body))
	}
	return xxh3.Hash(state), nil
}
