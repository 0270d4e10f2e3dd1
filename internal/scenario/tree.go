package scenario

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// maxCopies bounds the nodes that aliases may add, since a few lines of them can stand for billions.
const maxCopies = 100_000

// tree turns the parser's syntax into nodes.
type tree struct {
	doc     *document
	from    origin
	anchors map[string]*node
	copies  int
	// broken is set once the nodes no longer say what the text does.
	broken bool
}

func (t *tree) atLine(line int) origin {
	at := t.from
	if at.layer == 0 {
		at.line = line
	}
	return at
}

func (t *tree) originOf(syntax ast.Node) origin {
	if syntax == nil || syntax.GetToken() == nil {
		return t.from
	}
	return t.atLine(syntax.GetToken().Position.Line)
}

func (t *tree) build(syntax ast.Node, path string) *node {
	n := &node{origin: t.originOf(syntax)}
	switch s := syntax.(type) {
	case nil, *ast.NullNode:
	case *ast.MappingNode:
		t.fill(n, s.Values, path)
	case *ast.MappingValueNode:
		t.fill(n, []*ast.MappingValueNode{s}, path)
	case *ast.MappingKeyNode:
		return t.build(s.Value, path)
	case *ast.SequenceNode:
		n.shape = list
		for i, item := range s.Values {
			n.children = append(n.children, t.build(item, join(path, strconv.Itoa(i))))
		}
	case *ast.AnchorNode:
		n = t.build(s.Value, path)
		t.anchors[s.Name.GetToken().Value] = n
	case *ast.AliasNode:
		return t.expand(s, path)
	case *ast.TagNode:
		if !strings.HasPrefix(s.Start.Value, "!!") {
			t.doc.fail(n.origin, path, "the tag "+s.Start.Value+" means nothing here",
				"remove it, or put text that starts with ! in quotes")
		}
		return t.build(s.Value, path)
	case *ast.LiteralNode:
		n.shape, n.text = scalar, strings.TrimSpace(s.Value.Value)
	default:
		n.shape, n.text = scalar, strings.TrimSpace(s.GetToken().Value)
		if s.GetToken().Type == token.StringType && inSmartQuotes(n.text) {
			t.doc.fail(n.origin, path, n.describe()+" is in quotes that YAML does not know", straightQuotes)
			n.text = strings.Trim(n.text, "“”„‘’")
		}
	}
	return n
}

func join(path, step string) string {
	if path == "" {
		return step
	}
	return path + "." + step
}

// fill makes n a mapping. Its own keys outrank merged ones, and an earlier merge outranks a later.
func (t *tree) fill(n *node, pairs []*ast.MappingValueNode, path string) {
	n.shape = mapping
	seen := map[string]*node{}
	var merged []*node
	for _, pair := range pairs {
		if pair.Key.IsMergeKey() {
			merged = append(merged, t.mergedKeys(pair, path)...)
			continue
		}
		key := t.build(pair.Key, path)
		child := *t.build(pair.Value, join(path, key.text))
		child.key, child.origin = key.text, key.origin
		if first := seen[key.text]; first != nil {
			cause := "the key is given twice"
			if first.line != key.line {
				cause += fmt.Sprintf(", first on line %d", first.line)
			}
			t.doc.fail(key.origin, join(path, key.text), cause, "keep one, or start a list's next item with a dash")
			continue
		}
		seen[key.text] = &child
		n.children = append(n.children, &child)
	}
	for _, child := range merged {
		if seen[child.key] == nil {
			seen[child.key] = child
			n.children = append(n.children, child)
		}
	}
}

func (t *tree) mergedKeys(pair *ast.MappingValueNode, path string) []*node {
	sources := []*node{t.build(pair.Value, path)}
	if sources[0].shape == list {
		sources = sources[0].children
	}
	var keys []*node
	for _, source := range sources {
		if source.shape == mapping {
			keys = append(keys, source.children...)
		} else if !t.broken {
			t.doc.fail(t.originOf(pair.Key), path, "<< merges keys but was given "+source.describe(),
				"give it an alias of a set of keys, as in <<: *name")
		}
	}
	return keys
}

func (t *tree) expand(alias *ast.AliasNode, path string) *node {
	name, at := alias.Value.GetToken().Value, t.originOf(alias)
	anchor := t.anchors[name]
	if anchor == nil {
		t.doc.fail(at, path, "no anchor &"+name+" ends before this alias",
			"define it earlier, or put text that starts with * in quotes")
		t.broken = true
		return &node{origin: at}
	}
	n := t.clone(anchor)
	n.origin = at
	if t.copies > maxCopies && !t.broken {
		t.doc.fail(at, path, "the aliases expand to over 100,000 values", "nest fewer aliases inside each other")
		t.broken = true
	}
	return n
}

// clone gives each alias its own nodes, so that an override changes one use only.
func (t *tree) clone(n *node) *node {
	twin := *n
	twin.children = nil
	for _, child := range n.children {
		if t.copies++; t.copies > maxCopies {
			break
		}
		twin.children = append(twin.children, t.clone(child))
	}
	return &twin
}
