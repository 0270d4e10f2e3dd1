package scenario

import "slices"

// A watch is put on a made-up node, and notes what the readers do with it. So the schema learns each key's forms from
// the code that reads it, even where that is a function and no table. Its methods do nothing on a nil watch.
type watch struct {
	tables   []section
	amount   *quantity
	words    []string
	children []string
	// refused is set when the node is quoted in a complaint.
	refused bool
}

func (w *watch) sawTable(s section) {
	if w != nil {
		w.tables = append(w.tables, s)
	}
}

func (w *watch) sawQuantity(q quantity) {
	if w != nil {
		w.amount = new(q)
	}
}

func (w *watch) sawWord(word string) {
	if w != nil && !slices.Contains(w.words, word) {
		w.words = append(w.words, word)
	}
}

func (w *watch) sawChild(key string) {
	if w != nil && !slices.Contains(w.children, key) {
		w.children = append(w.children, key)
	}
}

func (w *watch) sawRefusal() {
	if w != nil {
		w.refused = true
	}
}

// A slot is a place in a scenario or a study. It reads a whole document with the given node there.
type slot func(*node)

func scalarNode(text string) *node { return &node{shape: scalar, text: text} }

// try reads a document with n in the slot.
func (s slot) try(n *node) *watch {
	n.watch = &watch{}
	s(n)
	return n.watch
}

// under returns the slot of a key in a mapping that also has the siblings.
func (s slot) under(key string, siblings ...*node) slot {
	return func(n *node) {
		n.key = key
		others := slices.DeleteFunc(slices.Clone(siblings), func(sibling *node) bool { return sibling.key == key })
		s(&node{shape: mapping, children: append(others, n)})
	}
}

// item returns the slot of an item in a list of the given length.
func (s slot) item(index, length int) slot {
	return func(n *node) {
		items := filledList(length)
		items.children[index] = n
		s(items)
	}
}

func filledList(length int) *node {
	n := &node{shape: list}
	for range length {
		n.children = append(n.children, scalarNode("1"))
	}
	return n
}

func keyed(key, text string) *node { return &node{shape: scalar, key: key, text: text} }
