package ecs

import "unsafe"

// Component is the handle of a registered type. It serves every store of its registry.
type Component[T any] struct {
	_        [0]*T // Forbids converting to the handle of another type.
	registry *Registry
	id       uint8
}

// AnyComponent is a [Component] of any type.
type AnyComponent interface {
	identity() (*Registry, uint8)
}

func (c Component[T]) identity() (*Registry, uint8) { return c.registry, c.id }

// Get returns e's value, or nil if e lacks the component or is not alive.
// The pointer is good until the store's next structural change.
func (c Component[T]) Get(s *Store, e Entity) *T {
	s.registry.mustBe(c.registry)
	t, row := s.Locate(e)
	if t == nil {
		return nil
	}
	var value T
	if column := int(t.archetype.columnOf[c.id]); uint(column) < uint(len(t.columns)) {
		return (*T)(unsafe.Add(t.columns[column], uintptr(row)*unsafe.Sizeof(value)))
	}
	if unsafe.Sizeof(value) == 0 && t.archetype.mask.has(c.id) {
		return new(T)
	}
	return nil
}

// Has reports whether e is alive and has the component.
func (c Component[T]) Has(s *Store, e Entity) bool {
	s.registry.mustBe(c.registry)
	t, _ := s.Locate(e)
	return t != nil && t.archetype.mask.has(c.id)
}

// Add gives e the component, or overwrites its value if e has it. It reports whether e is alive.
func (c Component[T]) Add(s *Store, e Entity, value T) bool {
	s.registry.mustBe(c.registry)
	if t, _ := s.include(e, c.id); t == nil {
		return false
	}
	*c.Get(s, e) = value
	return true
}

// Remove takes the component from e, and reports whether e had it.
func (c Component[T]) Remove(s *Store, e Entity) bool {
	s.registry.mustBe(c.registry)
	return s.exclude(e, c.id)
}

// In reports whether the table's entities have the component.
func (c Component[T]) In(t *Table) bool {
	t.archetype.registry.mustBe(c.registry)
	return t.archetype.mask.has(c.id)
}

// Column returns the table's values, one a row, or nil if it lacks the component.
// The slice is good until the store's next structural change.
func (c Component[T]) Column(t *Table) []T {
	if !c.In(t) {
		return nil
	}
	var value T
	if unsafe.Sizeof(value) == 0 {
		return make([]T, t.Len())
	}
	return unsafe.Slice((*T)(t.columns[t.archetype.columnOf[c.id]]), t.Len())
}

// AddLater records an [Component.Add].
func (c Component[T]) AddLater(commands *Commands, e Entity, value T) {
	commands.store.registry.mustBe(c.registry)
	if at := commands.recordAdd(e, c.id); at != nil {
		*(*T)(at) = value
	}
}

// RemoveLater records a [Component.Remove].
func (c Component[T]) RemoveLater(commands *Commands, e Entity) {
	commands.store.registry.mustBe(c.registry)
	commands.list = append(commands.list, command{verb: remove, entity: e, component: c.id})
}
