package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// form is a JSON Schema, or part of one.
type form = map[string]any

// Schema returns a JSON Schema for scenarios, worked out from their readers. It is strict about keys, and lets pass
// what only the readers can judge, such as units, and keys that exclude each other.
func Schema() []byte {
	read := func(n *node) { defaultScenario("").read(value{node: n, doc: &document{}}) }
	return schemaOf("Clearway scenario", read, new(Scenario).keys())
}

// StudySchema is Schema for studies.
func StudySchema() []byte {
	read := func(n *node) { new(Study).read(value{node: n, doc: &document{}}) }
	return schemaOf("Clearway study", read, new(Study).keys())
}

func schemaOf(title string, root slot, keys section) []byte {
	b := schemaBuilder{definitions: form{}}
	top := b.table(root, keys, nil)
	top["$schema"], top["title"] = "http://json-schema.org/draft-07/schema#", title
	top["definitions"] = b.definitions
	text, err := json.MarshalIndent(top, "", "  ")
	if err != nil {
		panic(err) // It holds only text and finite numbers.
	}
	return append(text, '\n')
}

type schemaBuilder struct{ definitions form }

// forms lists all that the readers accept in a slot. The name is for any definitions.
func (b *schemaBuilder) forms(s slot, name string) []form {
	if !isRead(s) {
		return nil
	}
	return slices.Concat(scalarForms(s), b.listForms(s, name), b.mappingForms(s, name))
}

func scalarForms(s slot) []form {
	var forms []form
	accepts := func(text string) bool { return !s.try(scalarNode(text)).refused }
	var words []string
	var amount *quantity
	open := false
	for _, sample := range []string{"1", "0.5", "1m", "07:30", "name.ext", "EPSG:4326", "2020-01-01 07:30"} {
		w := s.try(scalarNode(sample))
		words, open = append(words, w.words...), open || !w.refused
		amount = cmp.Or(amount, w.amount)
	}
	if words = slices.DeleteFunc(unique(words), func(word string) bool { return !accepts(word) }); len(words) > 0 {
		forms = append(forms, form{"enum": words})
	}
	anyText := accepts("name.ext")
	if !anyText && accepts("true") {
		forms = append(forms, form{"type": "boolean"}, form{"enum": []string{"yes", "no", "on", "off"}})
	}
	if amount != nil {
		forms = append(forms, form{"type": "number", "minimum": amount.low, "maximum": amount.high})
	}
	switch {
	case amount != nil && (anyText || amount.kind != plainMeasure.kind):
		return append(forms, form{"type": "string"})
	case anyText:
		return append(forms, form{"type": []string{"string", "number", "boolean"}})
	case amount == nil && open:
		return append(forms, form{"type": []string{"string", "number"}})
	}
	return forms
}

func (b *schemaBuilder) listForms(s slot, name string) []form {
	var lengths []int
	for length := 1; length <= 5; length++ {
		if !s.try(filledList(length)).refused {
			lengths = append(lengths, length)
		}
	}
	if lengths == nil {
		return nil
	}
	shortest := lengths[0]
	list, items := form{"type": "array"}, []form(nil)
	if !slices.Contains(lengths, shortest+1) {
		list["minItems"], list["maxItems"] = shortest, shortest
	}
	for i := range shortest {
		items = append(items, b.forms(s.item(i, shortest), name)...)
	}
	list["items"] = anyOf(slices.DeleteFunc(items, func(f form) bool { return f["type"] == "null" }))
	if !s.try(&node{}).refused {
		return []form{list, {"type": "null"}}
	}
	return []form{list}
}

func (b *schemaBuilder) mappingForms(s slot, name string) []form {
	const anyKey = "any name"
	with := func(keys ...*node) *watch { return s.try(&node{shape: mapping, children: keys}) }
	plain := with(keyed(anyKey, "1"))
	var forms []form
	for _, table := range plain.tables {
		forms = append(forms, b.define(name, b.table(s, table, nil)))
	}
	// A reader that looks for a key, such as file, may have another table for the mappings with it.
	for _, key := range plain.children {
		telltale := keyed(key, "name.ext")
		for _, table := range with(telltale).tables {
			known := func(other section) bool { return slices.Equal(other.names(), table.names()) }
			if !slices.ContainsFunc(plain.tables, known) {
				forms = append(forms, b.define(name, b.table(s, table, []*node{telltale})))
			}
		}
	}
	switch {
	case forms == nil && !plain.refused:
		return []form{{"type": "object", "additionalProperties": anyOf(b.forms(s.under(anyKey), name))}}
	case forms != nil && len(s.try(&node{}).tables) > 0:
		return append(forms, form{"type": "null"})
	}
	return forms
}

func (b *schemaBuilder) table(s slot, table section, telltales []*node) form {
	properties, needed := form{}, []string{}
	settings := settingsOf(s, table, telltales)
	for _, k := range table {
		if _, ok := k.reader.(required); ok {
			needed = append(needed, k.name)
		}
		var forms []form
		for _, siblings := range settings {
			forms = append(forms, b.forms(s.under(k.name, siblings...), k.name)...)
		}
		// Other keys are read only beside a certain sibling.
		for i := 0; forms == nil && i < len(table); i++ {
			forms = b.forms(s.under(k.name, append(slices.Clone(telltales), keyed(table[i].name, "1"))...), k.name)
		}
		property := form{"description": strings.ToUpper(k.help[:1]) + k.help[1:] + "."}
		if maps.Copy(property, anyOf(forms)); property["$ref"] != nil {
			// This draft ignores whatever stands beside a reference.
			property = form{"description": property["description"], "anyOf": forms[:1]}
		}
		properties[k.name] = property
	}
	object := form{"type": "object", "properties": properties, "additionalProperties": false}
	if len(needed) > 0 {
		object["required"] = needed
	}
	return object
}

// settingsOf gives the siblings under which to try a table's keys, since some are read only for one kind of thing.
func settingsOf(s slot, table section, telltales []*node) [][]*node {
	settings := [][]*node{telltales}
	if slices.Contains(table.names(), "kind") {
		for _, word := range s.under("kind", telltales...).try(scalarNode("?")).words {
			settings = append(settings, append(slices.Clone(telltales), keyed("kind", word)))
		}
	}
	return settings
}

// isRead reports whether any reader looks at a slot: each one refuses something.
func isRead(s slot) bool {
	return s.try(&node{}).refused || s.try(scalarNode("\x00")).refused || s.try(filledList(3)).refused
}

// define names an object, so that one that many keys take is written once.
func (b *schemaBuilder) define(key string, object form) form {
	for _, name := range slices.Sorted(maps.Keys(b.definitions)) {
		if reflect.DeepEqual(b.definitions[name], object) {
			return form{"$ref": "#/definitions/" + name}
		}
	}
	name := key
	for n := 2; b.definitions[name] != nil; n++ {
		name = fmt.Sprintf("%s_%d", key, n)
	}
	b.definitions[name] = object
	return form{"$ref": "#/definitions/" + name}
}

func anyOf(forms []form) form {
	switch forms = unique(forms); len(forms) {
	case 0:
		return form{}
	case 1:
		return forms[0]
	}
	return form{"anyOf": forms}
}

func unique[T any](all []T) []T {
	var kept []T
	for _, item := range all {
		if !slices.ContainsFunc(kept, func(other T) bool { return reflect.DeepEqual(item, other) }) {
			kept = append(kept, item)
		}
	}
	return kept
}
