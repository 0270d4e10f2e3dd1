package roads

// lists holds many short lists in two flat arrays.
type lists[T any] struct {
	starts []int32
	items  []T
}

// groupBy makes count lists from entries numbered 0 to entries-1, keeping their order within each list.
func groupBy[T any](count, entries int, entry func(i int) (list int32, item T)) lists[T] {
	l := lists[T]{starts: make([]int32, count+1), items: make([]T, entries)}
	for i := range entries {
		list, _ := entry(i)
		l.starts[list]++
	}
	for i := range count {
		l.starts[i+1] += l.starts[i]
	}
	for i := entries - 1; i >= 0; i-- {
		list, item := entry(i)
		l.starts[list]--
		l.items[l.starts[list]] = item
	}
	return l
}

func (l *lists[T]) of(list int32) []T { return l.items[l.starts[list]:l.starts[list+1]] }

// newLists makes room for lists that are then filled one after another.
func newLists[T any](count, items int) lists[T] {
	return lists[T]{make([]int32, 1, count+1), make([]T, 0, items)}
}

func (l *lists[T]) add(item T) { l.items = append(l.items, item) }
func (l *lists[T]) endList()   { l.starts = append(l.starts, int32(len(l.items))) }
