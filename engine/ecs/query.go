package ecs

import "iter"

// Query selects entities by the components they have and lack. It holds nothing of any store, so one query serves
// them all. The zero value selects every entity.
type Query struct {
	registry      *Registry
	with, without mask
}

// NewQuery selects the entities that have all the given components.
func NewQuery(components ...AnyComponent) *Query {
	q := new(Query)
	q.note(&q.with, components)
	return q
}

// Without returns a copy of q that also leaves out entities with any of the given components.
func (q *Query) Without(components ...AnyComponent) *Query {
	narrower := *q
	narrower.note(&narrower.without, components)
	return &narrower
}

func (q *Query) note(m *mask, components []AnyComponent) {
	for _, c := range components {
		registry, id := c.identity()
		if registry == nil {
			panic("ecs: the component is not registered")
		}
		if q.registry == nil {
			q.registry = registry
		}
		q.registry.mustBe(registry)
		m.add(id)
	}
}

// Tables visits the selected tables that have rows, in order of their components' names and then their group.
func (q *Query) Tables(s *Store) iter.Seq[*Table] {
	return func(yield func(*Table) bool) { q.visit(s, 0, groupLimit, yield) }
}

// InGroup is like [Query.Tables] for one update group.
func (q *Query) InGroup(s *Store, group uint8) iter.Seq[*Table] {
	return func(yield func(*Table) bool) { q.visit(s, int(group), int(group)+1, yield) }
}

// Count returns the number of selected entities.
func (q *Query) Count(s *Store) int {
	count := 0
	for t := range q.Tables(s) {
		count += t.Len()
	}
	return count
}

// Any reports whether any entity is selected.
func (q *Query) Any(s *Store) bool {
	for range q.Tables(s) {
		return true
	}
	return false
}

const groupLimit = 256

func (q *Query) visit(s *Store, firstGroup, endGroup int, yield func(*Table) bool) {
	if q.registry != nil {
		s.registry.mustBe(q.registry)
	}
	s.visiting++
	defer func() { s.visiting-- }()
	for _, f := range s.families {
		if !q.matches(&f.archetype.mask) {
			continue
		}
		for group := firstGroup; group < min(endGroup, len(f.byGroup)); group++ {
			if t := f.byGroup[group]; t != nil && t.Len() > 0 && !yield(t) {
				return
			}
		}
	}
}

func (q *Query) matches(m *mask) bool {
	for i := range m {
		if q.with[i]&^m[i]|q.without[i]&m[i] != 0 {
			return false
		}
	}
	return true
}
