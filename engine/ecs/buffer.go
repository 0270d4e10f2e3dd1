package ecs

import (
	"slices"
	"unsafe"
)

// Buffer is an entity's list, for [RegisterBuffer]. It allocates nothing until it holds two elements, and keeps its
// memory when it shrinks. The zero value is empty.
//
// Copies of a long buffer share its elements, so give each entity its own: BufferOf(b.Items()...) makes one.
type Buffer[T any] struct {
	// spill is nil, or inline while first is the one element. Once it is anything else, it holds every element.
	spill *[]T
	first [1]T
}

// inlineMark is never read or written. A flag in its stead would cost most buffers eight bytes.
var inlineMark []byte

func inline[T any]() *[]T { return (*[]T)(unsafe.Pointer(&inlineMark)) }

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
	switch b.spill {
	case nil:
		return nil
	case inline[T]():
		return b.first[:]
	default:
		return slices.Clip(*b.spill)
	}
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int { return len(b.Items()) }

// Append adds an element at the end.
func (b *Buffer[T]) Append(item T) {
	switch b.spill {
	case nil:
		b.first[0], b.spill = item, inline[T]()
	case inline[T]():
		// One allocation holds both the slice and its first few elements.
		block := &struct {
			list  []T
			items [4]T
		}{items: [4]T{b.first[0], item}}
		block.list = block.items[:2]
		b.spill = &block.list
	default:
		*b.spill = append(*b.spill, item)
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
	if b.spill == inline[T]() {
		b.spill = nil
	} else if b.spill != nil {
		*b.spill = (*b.spill)[:length]
	}
}
