package ecs

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// mask is a set of component ids.
type mask [maxComponents / 64]uint64

func (m *mask) add(id uint8)      { m[id/64] |= 1 << (id % 64) }
func (m *mask) has(id uint8) bool { return m[id/64]&(1<<(id%64)) != 0 }

const noColumn = -1

// Archetype is a set of components. Every store of a registry shares it, which keeps their tables small.
type Archetype struct {
	registry *Registry
	mask     mask
	// serial depends on which goroutine asked first, so it is for look-ups and must never decide an order.
	serial   int
	kinds    []*kind              // By name.
	stored   []*kind              // The kinds that have a column: all but tags.
	columnOf [maxComponents]int16 // By id: the index in stored, or noColumn.
	// neighbours caches the archetypes that differ from this by one component.
	neighbours [maxComponents]atomic.Pointer[Archetype]
}

// Archetype returns the set of the given components, in any order. It takes a lock, so keep the result.
func (r *Registry) Archetype(components ...AnyComponent) *Archetype {
	var m mask
	for _, c := range components {
		registry, id := c.identity()
		r.mustBe(registry)
		m.add(id)
	}
	return r.intern(m)
}

func (r *Registry) intern(m mask) *Archetype {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.archetypes[m]; a != nil {
		return a
	}
	a := &Archetype{registry: r, mask: m, serial: len(r.archetypes)}
	for _, k := range r.kinds[:r.count] {
		if m.has(k.id) {
			a.kinds = append(a.kinds, k)
		}
	}
	slices.SortFunc(a.kinds, byName)
	for id := range a.columnOf {
		a.columnOf[id] = noColumn
	}
	for _, k := range a.kinds {
		if k.size > 0 {
			a.columnOf[k.id] = int16(len(a.stored))
			a.stored = append(a.stored, k)
		}
	}
	if r.archetypes == nil {
		r.archetypes = map[mask]*Archetype{}
	}
	r.archetypes[m] = a
	return a
}

func byName(a, b *kind) int { return cmp.Compare(a.name, b.name) }

// toggled returns a with the component added if it is absent, or removed if it is present.
func (a *Archetype) toggled(id uint8) *Archetype {
	neighbour := a.neighbours[id].Load()
	if neighbour == nil {
		m := a.mask
		m[id/64] ^= 1 << (id % 64)
		neighbour = a.registry.intern(m)
		a.neighbours[id].Store(neighbour)
	}
	return neighbour
}
