package ecs

import "unsafe"

// Commands records changes to a store, to be made later in the same order. It reuses its memory.
// See also [Component.AddLater] and [Component.RemoveLater].
type Commands struct {
	store  *Store
	list   []command
	values []staging // By component id.
}

type verb uint8

const (
	create verb = iota
	destroy
	add
	remove
)

type command struct {
	entity    Entity
	id        uint64 // For create.
	index     uint32 // For create, the table; for add, the row in staging.
	verb      verb
	component uint8
}

// staging is a column of one component's values that wait to be added.
type staging struct {
	column         unsafe.Pointer
	rows, capacity int
}

// NewCommands returns an empty record of changes to s.
func NewCommands(s *Store) *Commands { return &Commands{store: s} }

// Len returns the number of changes waiting.
func (c *Commands) Len() int { return len(c.list) }

// Create records the creation of an entity, and returns the handle it will have. The handle may be stored, and used in
// later commands, at once; until this command is played it is not alive, and other changes to it are ignored.
func (c *Commands) Create(a *Archetype, group uint8, id uint64) Entity {
	t := c.store.Table(a, group)
	e := c.store.claim()
	c.list = append(c.list, command{verb: create, entity: e, id: id, index: t.index})
	return e
}

// Destroy records a [Store.Destroy].
func (c *Commands) Destroy(e Entity) { c.list = append(c.list, command{verb: destroy, entity: e}) }

// recordAdd returns where to put the value, or nil for a tag.
func (c *Commands) recordAdd(e Entity, component uint8) unsafe.Pointer {
	c.values = extended(c.values, int(component)+1)
	k, values := c.store.registry.kinds[component], &c.values[component]
	row := uint32(values.rows)
	c.list = append(c.list, command{verb: add, entity: e, component: component, index: row})
	if k.size == 0 {
		return nil
	}
	if values.rows == values.capacity {
		values.capacity = 2*values.capacity + 4
		values.column = k.resized(values.column, values.rows, values.capacity)
	}
	values.rows++
	return k.at(values.column, row)
}

// Play makes the recorded changes in order and forgets them. Changes to entities that are not alive are ignored.
func (c *Commands) Play() {
	if len(c.list) == 0 {
		return
	}
	s := c.store
	s.mustBeIdle()
	for _, next := range c.list {
		switch next.verb {
		case create:
			s.tables[next.index].place(next.entity, next.id)
		case destroy:
			s.Destroy(next.entity)
		case add:
			c.playAdd(next)
		case remove:
			s.exclude(next.entity, next.component)
		}
	}
	c.list = c.list[:0]
}

func (c *Commands) playAdd(next command) {
	t, row := c.store.include(next.entity, next.component)
	k, values := c.store.registry.kinds[next.component], &c.values[next.component]
	if k.size == 0 {
		return
	}
	value := k.at(values.column, next.index)
	if t != nil {
		k.move(k.at(t.columns[t.archetype.columnOf[k.id]], uint32(row)), value)
	} else {
		k.move(value, value) // Leaves zero, so that a buffer's memory is let go.
	}
	values.rows--
}
