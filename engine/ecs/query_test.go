package ecs

import (
	"slices"
	"testing"
)

func TestTablesComeInOrderOfNamesThenGroup(t *testing.T) {
	f := newFixture()
	s := NewStore(f.registry)
	s.Table(f.registry.Archetype(f.tag), 0).Create(5)
	s.Table(f.registry.Archetype(f.point), 9).Create(3)
	s.Table(f.registry.Archetype(f.tag, f.point), 0).Create(4)
	s.Table(f.registry.Archetype(f.point), 2).Create(2)
	s.Table(f.registry.Archetype(f.tag, f.list), 3).Create(1)
	s.Table(f.registry.Archetype(), 4).Create(0)
	s.Table(f.registry.Archetype(f.padded), 0)
	var ids []uint64
	for table := range NewQuery().Tables(s) {
		ids = append(ids, table.ID(0))
	}
	if !slices.Equal(ids, []uint64{0, 1, 2, 3, 4, 5}) {
		t.Errorf("visited %v", ids)
	}
}

func TestStructuralChangesPanicOnlyInsideALoop(t *testing.T) {
	f := newFixture()
	for name, change := range map[string]func(*Store, *Table, Entity){
		"Create":   func(_ *Store, table *Table, _ Entity) { table.Create(1) },
		"Reserve":  func(_ *Store, table *Table, _ Entity) { table.Reserve(9) },
		"Destroy":  func(s *Store, _ *Table, e Entity) { s.Destroy(e) },
		"Add":      func(s *Store, _ *Table, e Entity) { f.tag.Add(s, e, tag{}) },
		"Remove":   func(s *Store, _ *Table, e Entity) { f.point.Remove(s, e) },
		"SetGroup": func(s *Store, _ *Table, e Entity) { s.SetGroup(e, 1) },
		"MoveTo":   func(s *Store, _ *Table, e Entity) { s.MoveTo(NewStore(f.registry), e) },
		"Compact":  func(s *Store, _ *Table, _ Entity) { s.Compact() },
		"Play": func(s *Store, table *Table, _ Entity) {
			commands := NewCommands(s)
			commands.Create(table.archetype, 0, 1)
			commands.Play()
		},
	} {
		s, entities := f.populate(1, f.point)
		inside := panics(func() {
			for table := range NewQuery().Tables(s) {
				change(s, table, entities[0])
			}
		})
		if after := panics(func() { change(s, s.tables[0], entities[0]) }); !inside || after {
			t.Errorf("%s: panicked inside %v, afterwards %v", name, inside, after)
		}
	}
}

func TestRecordingANewArchetypeDoesNotDisturbALoop(t *testing.T) {
	f := newFixture()
	s := NewStore(f.registry)
	for id, c := range []AnyComponent{f.padded, f.point, f.tag} {
		s.Table(f.registry.Archetype(c), 0).Create(uint64(id))
	}
	var ids []uint64
	for table := range NewQuery().Tables(s) {
		NewCommands(s).Create(f.registry.Archetype(f.list), 0, 9)
		ids = append(ids, table.ID(0))
	}
	if !slices.Equal(ids, []uint64{0, 1, 2}) {
		t.Errorf("visited %v", ids)
	}
}
