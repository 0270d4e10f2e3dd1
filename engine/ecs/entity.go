package ecs

import "math"

// Entity is a handle to an entity in one store. It may be kept in components. Once the entity is destroyed, its
// handle never again names a live one.
type Entity uint64

// None is the zero Entity. It is never alive.
const None Entity = 0

func handle(index, generation uint32) Entity { return Entity(generation)<<32 | Entity(index) }

func (e Entity) index() uint32      { return uint32(e) }
func (e Entity) generation() uint32 { return uint32(e >> 32) }

// slot says where an entity is. The generation is odd while it is alive.
type slot struct {
	generation uint32
	table      uint32
	row        uint32 // In a free slot, the next free one.
}

const noSlot = math.MaxUint32

// Locate returns e's table and row, or a nil table if e is not alive. Both hold until the next structural change.
func (s *Store) Locate(e Entity) (*Table, int) {
	if index := e.index(); uint(index) < uint(len(s.slots)) {
		if at := &s.slots[index]; at.generation == e.generation() && at.generation&1 == 1 {
			return s.tables[at.table], int(at.row)
		}
	}
	return nil, 0
}

// Alive reports whether e has been created and not destroyed.
func (s *Store) Alive(e Entity) bool {
	t, _ := s.Locate(e)
	return t != nil
}

// ID returns the stable id that e was created with, and whether e is alive.
func (s *Store) ID(e Entity) (id uint64, alive bool) {
	t, row := s.Locate(e)
	if t == nil {
		return 0, false
	}
	return t.ids[row], true
}

// claim sets a slot aside and returns the handle that it will have once it is placed in a table.
func (s *Store) claim() Entity {
	index := s.firstFree
	if index == noSlot {
		index = uint32(len(s.slots))
		s.slots = append(s.slots, slot{})
	} else {
		s.firstFree = s.slots[index].row
	}
	return handle(index, s.slots[index].generation+1)
}

func (s *Store) release(e Entity) {
	at := &s.slots[e.index()]
	at.generation++
	// A slot that has used up its generations is retired, or old handles would come back to life.
	if at.generation != 0 {
		at.row, s.firstFree = s.firstFree, e.index()
	}
	s.alive--
}
