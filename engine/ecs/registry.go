package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

const maxComponents = 256

// Registry names the component types that a family of stores share. The zero value is ready to use.
type Registry struct {
	mu         sync.Mutex
	kinds      [maxComponents]*kind // Each is written once, before its Component exists.
	count      int
	archetypes map[mask]*Archetype
}

// kind is what the store knows of a component's type.
type kind struct {
	id     uint8
	name   string
	size   uintptr
	layout *layout // Of the value, or of a buffer's element.
	alloc  func(rows int) unsafe.Pointer
	// The rest is set only for buffers, which hold a pointer and so cannot be treated as bytes.
	moveBuffers   func(to, from unsafe.Pointer, rows int)
	clearBuffer   func(at unsafe.Pointer)
	encodeBuffers func(e *encoder, element *layout, column unsafe.Pointer, rows int)
}

// Register adds a component type under a name that is new to r. A type of no size makes a tag.
// It refuses types that have no portable encoding: pointers, slices, strings, maps, int, uint and the like.
func Register[T any](r *Registry, name string) (Component[T], error) {
	return register[T](r, &kind{name: name}, reflect.TypeFor[T]())
}

// RegisterBuffer adds a component that is a list of T, under the same rules as [Register].
func RegisterBuffer[T any](r *Registry, name string) (Component[Buffer[T]], error) {
	return register[Buffer[T]](r, &kind{
		name: name,
		moveBuffers: func(to, from unsafe.Pointer, rows int) {
			copy(unsafe.Slice((*Buffer[T])(to), rows), unsafe.Slice((*Buffer[T])(from), rows))
		},
		clearBuffer:   func(at unsafe.Pointer) { *(*Buffer[T])(at) = Buffer[T]{} },
		encodeBuffers: encodeBuffers[T],
	}, reflect.TypeFor[T]())
}

// Must returns c, and panics if err is not nil. It is for registrations that are fixed in the program's text.
func Must[T any](c Component[T], err error) Component[T] {
	if err != nil {
		panic(err)
	}
	return c
}

func register[T any](r *Registry, k *kind, encoded reflect.Type) (Component[T], error) {
	k.size = reflect.TypeFor[T]().Size()
	k.alloc = func(rows int) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(make([]T, rows))) }
	var err error
	if k.layout, err = layoutOf(encoded); err == nil {
		err = r.add(k)
	}
	if err != nil {
		return Component[T]{}, fmt.Errorf("ecs: component %q: %w", k.name, err)
	}
	return Component[T]{registry: r, id: k.id}, nil
}

func (r *Registry) add(k *kind) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if k.name == "" {
		return errors.New("it needs a name")
	}
	for _, other := range r.kinds[:r.count] {
		if other.name == k.name {
			return errors.New("the name is taken")
		}
	}
	if r.count == maxComponents {
		return fmt.Errorf("a registry holds at most %d components", maxComponents)
	}
	k.id = uint8(r.count)
	r.kinds[k.id] = k
	r.count++
	return nil
}

// mustBe keeps one registry's columns from being read as another's types.
func (r *Registry) mustBe(other *Registry) {
	if r != other {
		panic("ecs: the component is not registered, or two registries are mixed")
	}
}

func (k *kind) at(column unsafe.Pointer, row uint32) unsafe.Pointer {
	return unsafe.Add(column, uintptr(row)*k.size)
}

// move copies values. The originals must then be cleared or dropped, since a buffer has one owner.
func (k *kind) move(to, from unsafe.Pointer, rows int) {
	if k.moveBuffers != nil {
		k.moveBuffers(to, from, rows)
		return
	}
	bytes := uintptr(rows) * k.size
	copy(unsafe.Slice((*byte)(to), bytes), unsafe.Slice((*byte)(from), bytes))
}

func (k *kind) clear(at unsafe.Pointer) {
	if k.clearBuffer != nil {
		k.clearBuffer(at)
		return
	}
	clear(unsafe.Slice((*byte)(at), k.size))
}

// resized returns a column of the given capacity that holds the first rows of the old one, then zeros.
func (k *kind) resized(column unsafe.Pointer, rows, capacity int) unsafe.Pointer {
	if capacity == 0 {
		return nil
	}
	fresh := k.alloc(capacity)
	k.move(fresh, column, rows)
	return fresh
}
