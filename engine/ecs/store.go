package ecs

import "slices"

// Store holds entities.
type Store struct {
	registry  *Registry
	slots     []slot
	tables    []*Table  // In order of creation, so that slots can refer to them.
	families  []*family // In canonical order.
	bySerial  []*family
	firstFree uint32
	alive     int
	visiting  int // How many query loops are open.
}

// family is a store's tables of one archetype.
type family struct {
	archetype *Archetype
	byGroup   []*Table // Nil where a group has no table.
}

// NewStore returns an empty store for the components of r.
func NewStore(r *Registry) *Store { return &Store{registry: r, firstFree: noSlot} }

// Len returns the number of live entities.
func (s *Store) Len() int { return s.alive }

// Reserve makes room for the handles of n more entities. [Table.Reserve] makes room for their rows.
func (s *Store) Reserve(n int) { s.slots = slices.Grow(s.slots, max(n, 0)) }

// Table returns the store's table for an archetype and an update group, making it if need be.
// A table lasts as long as its store.
func (s *Store) Table(a *Archetype, group uint8) *Table {
	s.registry.mustBe(a.registry)
	if a.serial < len(s.bySerial) {
		if f := s.bySerial[a.serial]; f != nil && int(group) < len(f.byGroup) && f.byGroup[group] != nil {
			return f.byGroup[group]
		}
	}
	return s.addTable(a, group)
}

func (s *Store) addTable(a *Archetype, group uint8) *Table {
	s.bySerial = extended(s.bySerial, a.serial+1)
	f := s.bySerial[a.serial]
	if f == nil {
		f = &family{archetype: a}
		s.bySerial[a.serial] = f
		place, _ := slices.BinarySearchFunc(s.families, a, func(f *family, a *Archetype) int {
			return slices.CompareFunc(f.archetype.kinds, a.kinds, byName)
		})
		if s.visiting > 0 {
			s.families = slices.Clone(s.families) // An open loop goes on with the old list.
		}
		s.families = slices.Insert(s.families, place, f)
	}
	t := newTable(s, a, group)
	s.tables = append(s.tables, t)
	f.byGroup = extended(f.byGroup, int(group)+1)
	f.byGroup[group] = t
	return t
}

// extended pads a list with zeros to at least the given length.
func extended[T any](list []T, length int) []T {
	if length <= len(list) {
		return list
	}
	return append(list, make([]T, length-len(list))...)
}

// Destroy removes e, and reports whether it was alive. The last row of its table takes its place.
func (s *Store) Destroy(e Entity) bool {
	t, row := s.Locate(e)
	if t == nil {
		return false
	}
	s.mustBeIdle()
	t.removeRow(uint32(row))
	s.release(e)
	return true
}

// SetGroup moves e to another update group, and reports whether e is alive.
func (s *Store) SetGroup(e Entity, group uint8) bool {
	t, row := s.Locate(e)
	if t != nil && t.group != group {
		s.relocate(t, uint32(row), s.Table(t.archetype, group))
	}
	return t != nil
}

// MoveTo hands e, with its id, group and components, to a store of the same registry. It returns e's handle there, or
// None if e is not alive. Handles kept inside components are copied as they are.
func (s *Store) MoveTo(other *Store, e Entity) Entity {
	from, row := s.Locate(e)
	if from == nil {
		return None
	}
	if other == s {
		return e
	}
	s.mustBeIdle()
	to := other.Table(from.archetype, from.group)
	moved := to.Create(from.ids[row])
	to.fillLastRow(from, uint32(row))
	s.Destroy(e)
	return moved
}

// Compact frees every table's spare rows. Tables never shrink by themselves.
func (s *Store) Compact() {
	s.mustBeIdle()
	for _, t := range s.tables {
		if t.Len() < cap(t.ids) {
			t.resize(t.Len())
		}
	}
}

// include makes sure that e has a component, and returns where e then is.
func (s *Store) include(e Entity, component uint8) (*Table, int) {
	t, row := s.Locate(e)
	if t == nil || t.archetype.mask.has(component) {
		return t, row
	}
	to := s.Table(t.archetype.toggled(component), t.group)
	s.relocate(t, uint32(row), to)
	return to, to.Len() - 1
}

func (s *Store) exclude(e Entity, component uint8) bool {
	t, row := s.Locate(e)
	if t == nil || !t.archetype.mask.has(component) {
		return false
	}
	s.relocate(t, uint32(row), s.Table(t.archetype.toggled(component), t.group))
	return true
}

func (s *Store) relocate(from *Table, row uint32, to *Table) {
	s.mustBeIdle()
	to.appendRow(from.slots[row], from.ids[row])
	to.fillLastRow(from, row)
	from.removeRow(row)
}

func (s *Store) mustBeIdle() {
	if s.visiting > 0 {
		panic("ecs: structural change inside a query's loop; record it in Commands instead")
	}
}
