package ecs

import "slices"

// Buffer is an entity's list, for [RegisterBuffer]. It allocates nothing until it holds two elements, and keeps its
// memory when it shrinks. The zero value is empty.
//
// Copies of a long buffer share its elements, so give each entity its own: BufferOf(b.Items()...) makes one.
type Buffer[T any] struct {
	spill    *[]T // Once set, it holds every element.
	first    [1]T
	hasFirst bool
}

// BufferOf returns a buffer that holds a copy of the items.
func BufferOf[T any](items ...T) Buffer[T] {
	var b Buffer[T]
	for _, item := range items {
		b.Append(item)
	}
	return b
}

// Items returns the elements, which may be changed in place. The slice is good until the buffer's length changes or
// the store's next structural change.
func (b *Buffer[T]) Items() []T {
	switch {
	case b.spill != nil:
		return slices.Clip(*b.spill)
	case b.hasFirst:
		return b.first[:]
	default:
		return nil
	}
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int { return len(b.Items()) }

// Append adds an element at the end.
func (b *Buffer[T]) Append(item T) {
	switch {
	case b.spill != nil:
		*b.spill = append(*b.spill, item)
	case b.hasFirst:
		// One allocation holds both the slice and its first few elements.
		block := &struct {
			list  []T
			items [4]T
		}{items: [4]T{b.first[0], item}}
		block.list = block.items[:2]
		b.spill = &block.list
	default:
		b.first[0], b.hasFirst = item, true
	}
}

// Delete removes element i and keeps the others in order. It panics if there is no such element.
func (b *Buffer[T]) Delete(i int) {
	left := len(slices.Delete(b.Items(), i, i+1))
	b.truncate(left)
}

// Clear removes every element.
func (b *Buffer[T]) Clear() { b.truncate(0) }

func (b *Buffer[T]) truncate(length int) {
	if b.spill != nil {
		*b.spill = (*b.spill)[:length]
	}
	b.hasFirst = length > 0
}
