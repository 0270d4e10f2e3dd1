package ecs

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"
)

func refusal[T any](name string) error {
	_, err := Register[T](newFixture().registry, name)
	return err
}

func TestBadRegistrationsAreRefused(t *testing.T) {
	type nested struct{ Inner [2]struct{ Next *int32 } }
	_, bufferErr := RegisterBuffer[string](new(Registry), "x")
	for want, err := range map[string]error{
		"needs a name":            refusal[point](""),
		"name is taken":           refusal[int8]("point"),
		"nested.Inner.Next (ptr)": refusal[nested]("x"),
		"(int)":                   refusal[int]("x"),
		"(map)":                   refusal[map[int8]int8]("x"),
		"(slice)":                 refusal[[]int8]("x"),
		"(interface)":             refusal[any]("x"),
		"._ (ptr)":                refusal[struct{ _ *int8 }]("x"),
		".spill (ptr)":            refusal[Buffer[int8]]("x"),
		"(string)":                bufferErr,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if !panics(func() { Must(Register[int](new(Registry), "x")) }) {
		t.Error("Must let an error pass")
	}
}

func TestAnEntityCanHoldAFullRegistry(t *testing.T) {
	var r Registry
	s := NewStore(&r)
	e := s.Table(r.Archetype(), 255).Create(1)
	var components []Component[int16]
	for i := range int16(maxComponents) {
		components = append(components, Must(Register[int16](&r, fmt.Sprint(i))))
		components[i].Add(s, e, i)
	}
	for i, c := range components {
		if got := *c.Get(s, e); int(got) != i {
			t.Errorf("component %d holds %d", i, got)
		}
	}
	if q := NewQuery(components[200]); !q.Any(s) || q.Without(components[255]).Any(s) {
		t.Error("queries misread the last components")
	}
	if _, err := Register[int16](&r, "one more"); err == nil {
		t.Error("a full registry took another component")
	}
}

func TestMixingRegistriesPanics(t *testing.T) {
	f, other := newFixture(), newFixture()
	s, entities := f.populate(1, f.point)
	e := entities[0]
	table, _ := s.Locate(e)
	for name, misuse := range map[string]func(){
		"Get":          func() { other.point.Get(s, e) },
		"Has":          func() { other.point.Has(s, e) },
		"Add":          func() { other.tag.Add(s, e, tag{}) },
		"Remove":       func() { other.point.Remove(s, e) },
		"Column":       func() { other.point.Column(table) },
		"AddLater":     func() { other.point.AddLater(NewCommands(s), e, point{}) },
		"RemoveLater":  func() { other.point.RemoveLater(NewCommands(s), e) },
		"Archetype":    func() { f.registry.Archetype(other.point) },
		"Table":        func() { s.Table(other.registry.Archetype(), 0) },
		"MoveTo":       func() { s.MoveTo(NewStore(other.registry), e) },
		"NewQuery":     func() { NewQuery(f.point, other.tag) },
		"Count":        func() { NewQuery(other.point).Count(s) },
		"unregistered": func() { NewQuery(Component[point]{}) },
	} {
		if !panics(misuse) {
			t.Errorf("%s did not panic", name)
		}
	}
}

func TestStoresOnDifferentGoroutinesShareARegistry(t *testing.T) {
	f := newFixture()
	var stores [8]*Store
	var group sync.WaitGroup
	for i := range stores {
		group.Go(func() {
			s, entities := f.populate(8, f.point)
			for bits, e := range entities {
				if bits&1 != 0 {
					f.tag.Add(s, e, tag{})
				}
				if bits&2 != 0 {
					f.list.Add(s, e, BufferOf(padded{}))
				}
				if bits&4 != 0 {
					f.point.Remove(s, e)
				}
			}
			stores[i] = s
		})
	}
	group.Wait()
	for i, s := range stores[1:] {
		if !bytes.Equal(encoded(t, s), encoded(t, stores[0])) {
			t.Errorf("store %d differs from the first", i+1)
		}
	}
}
