package ecs

import (
	"bytes"
	"testing"
)

type (
	point struct{ X, Y int32 }
	// padded has holes after Flag and at its end.
	padded struct {
		Flag  bool
		Big   int64
		Small uint16
	}
	tag struct{}
)

type fixture struct {
	registry *Registry
	point    Component[point]
	padded   Component[padded]
	tag      Component[tag]
	list     Component[Buffer[padded]]
}

func newFixture() *fixture {
	r := new(Registry)
	return &fixture{
		registry: r,
		point:    Must(Register[point](r, "point")),
		padded:   Must(Register[padded](r, "padded")),
		tag:      Must(Register[tag](r, "tag")),
		list:     Must(RegisterBuffer[padded](r, "list")),
	}
}

// populate returns a new store with n entities in one table, whose ids count from 0.
func (f *fixture) populate(n int, components ...AnyComponent) (*Store, []Entity) {
	s := NewStore(f.registry)
	table := s.Table(f.registry.Archetype(components...), 0)
	s.Reserve(n)
	table.Reserve(n)
	entities := make([]Entity, n)
	for i := range entities {
		entities[i] = table.Create(uint64(i))
	}
	return s, entities
}

func encoded(t *testing.T, s *Store) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := s.Encode(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}
