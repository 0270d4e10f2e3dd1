package scenario

import (
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// key is a row in a section's table.
type key struct {
	name string
	// help is one line that can follow the name and a colon.
	help   string
	reader reader
}

// reader checks a value and stores it, or records why it cannot and stores nothing.
type reader interface{ read(value) }

// custom reads a value that has several forms, or rules of its own.
type custom func(value)

func (c custom) read(v value) { c(v) }

// required marks a key that has no default.
type required struct{ reader }

// later accepts a key whose meaning depends on others. It is read once they have been.
type later struct{}

func (later) read(value) {}

// section is the table of the keys that a mapping may have.
type section []key

func (s section) read(v value) { s.fields(v) }

func (s section) names() []string {
	names := make([]string, len(s))
	for i, k := range s {
		names[i] = k.name
	}
	return names
}

func (s section) offered() string { return strings.Join(s.names(), ", ") }

// field is a key that the user gave, or misspelt.
type field struct {
	value
	valid bool
}

// fields lets a section check its keys against each other without repeating a problem that one of them has alone.
type fields map[string]field

// given returns those of names that the user gave.
func (f fields) given(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !f.has(name) })
}

func (f fields) has(name string) bool { return f[name].node != nil }

// sound reports whether each of names is valid or absent.
func (f fields) sound(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return f.has(name) && !f[name].valid })
}

// readLater reads a key that its section marks as later, if the user gave it.
func (f fields) readLater(name string, r reader) {
	if f[name].valid {
		r.read(f[name].value)
	}
}

// refuse records each of names that was given, though it does not apply to this kind of thing.
func (f fields) refuse(kind string, names ...string) {
	for _, name := range names {
		if f[name].valid {
			f[name].fail(name+" does not apply to "+kind, "remove it, or change the kind")
		}
	}
}

// fields reads every key of v. It returns nil if v is no mapping. A key with nothing under it is an empty mapping.
func (s section) fields(v value) fields {
	if v.shape != mapping && v.shape != empty {
		v.fail("expected a set of keys but found "+v.describe(), "write key: value pairs, from %s", s.offered())
		return nil
	}
	v.watch.sawTable(s)
	found, names := fields{}, s.names()
	for _, child := range v.children {
		item := v.at(child.key, child)
		if i := slices.Index(names, child.key); i >= 0 {
			found[child.key] = field{item, item.try(s[i].reader)}
		} else if meant := s.failUnknown(item); meant != "" && !found.has(meant) {
			found[meant] = field{value: item}
		}
	}
	for _, k := range s {
		if _, needed := k.reader.(required); needed && !found.has(k.name) {
			v.fail("the key "+k.name+" is missing", "add it: %s", k.help)
		}
	}
	return found
}

// failUnknown records an unknown key, and returns the known one that was probably meant.
func (s section) failUnknown(v value) string {
	cause := "unknown key " + usertext.Quote(v.key)
	nearest, isNear := usertext.Nearest(v.key, s.names())
	home := homeOf(v.key)
	switch {
	case v.shape == empty && strings.IndexAny(v.key, "0123456789") == 0:
		v.fail(cause, "a comma ends a value here, so write numbers like 54000 or 0.5")
	case home != "" && !isNear:
		v.fail(cause, "it belongs %s, so check its indent", home)
	case isNear:
		v.fail(cause, "did you mean %s?", nearest)
	default:
		v.fail(cause, "use one of %s", s.offered())
	}
	return nearest
}

// exactlyOne checks that v has one of names and no other.
func (f fields) exactlyOne(v value, what string, names ...string) {
	switch given := f.given(names...); {
	case f == nil || len(given) == 1:
	case len(given) == 0:
		v.fail("nothing gives "+what, "add one of %s", strings.Join(names, ", "))
	case f.sound(given...):
		f.last(given...).fail(strings.Join(given, " and ")+" each give "+what, "keep one")
	}
}

// last returns the latest written of those names that were given, which is the one to blame for a conflict.
func (f fields) last(names ...string) value {
	var last value
	for _, name := range f.given(names...) {
		v := f[name].value
		if last.node == nil || v.layer > last.layer || v.layer == last.layer && v.line >= last.line {
			last = v
		}
	}
	return last
}

// listItems returns the items of a list of sections. A key with nothing under it is an empty list.
func (v value) listItems(example string) []value {
	if v.shape != list && v.shape != empty {
		v.expected("a list", "["+example+"], or start each item with a dash")
		return nil
	}
	return v.items()
}
