package scenario

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
)

// manyZones has each zone wait for the one before. Zone i is on line 5 + i.
func manyZones(zones int) string {
	var text strings.Builder
	text.WriteString("map: m\nzones:\n  file: z.shp\n  evacuate:\n    Z0: 0s\n")
	for i := 1; i < zones; i++ {
		fmt.Fprintf(&text, "    Z%d: {after: Z%d}\n", i, i-1)
	}
	return text.String()
}

func TestALongMappingKeepsItsOrderAndItsLines(t *testing.T) {
	const zones = 3 * keysInPiece
	text := manyZones(zones)
	if parseInPieces(lexer.Tokenize(text), keysInPiece) == nil {
		t.Error("it was not parsed in pieces")
	}
	s := mustParse(t, text+"  early: 10%\nseed: 7\n")
	same(t, []any{zones, 0.1, uint64(7)}, []any{len(s.Zones), s.ZoneFile.Usual.Early, s.Seed})
	for i, zone := range s.Zones {
		same(t, []any{fmt.Sprint("Z", i), 5 + i}, []any{zone.Name, zone.Place.Line})
	}
	refuses(t, fmt.Sprintf("line %d.*twice, first on line 6", 5+zones), text+"    Z1: 1h\n")
	refuses(t, fmt.Sprintf("line %d.*not valid YAML", 5+zones), text+"   Z: 1h\n")
}

// describeSyntax spells every node that a scenario's readers would get, with its line, and every problem.
func describeSyntax(file *ast.File) string {
	var text strings.Builder
	var describe func(*node)
	describe = func(n *node) {
		fmt.Fprintf(&text, "(%d %d %q %q", n.line, n.shape, n.key, n.text)
		for _, child := range n.children {
			describe(child)
		}
		text.WriteString(")")
	}
	nodes := &tree{doc: &document{}, anchors: map[string]*node{}}
	for _, doc := range file.Docs {
		if doc.Body != nil {
			describe(nodes.build(doc.Body, ""))
		}
	}
	return fmt.Sprint(text.String(), nodes.doc.err())
}

func FuzzPiecesSayWhatTheWholeDoes(f *testing.F) {
	f.Add(manyZones(5))
	f.Add("a:\n-\nb:\n")
	f.Add("b:\n- g:\n  d: 1\n  a: !!str\n- g:\n")
	f.Add("  a:\n   &x\n  a:\n c:\n")
	f.Add("---\na: &x 1\n# note\nb:\n- c: *x\n  d:\n  e: [1,\n   2]\n- f\ng: |\n  h: 1\n\ni: !!str 2\n<<: {j: 3}\n...\n")
	f.Add("a:\n  b: 1\n  c:\n    d: two\n      lines\n    'e': \"x\"\n  f: &y\n    g: >\n      z\n    h:\nk: *y\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parseYAML(text); err != nil && !errors.As(err, new(yaml.Error)) {
			t.Skip("the parser panics")
		}
		pieces := parseInPieces(lexer.Tokenize(text), 1)
		if pieces == nil {
			return
		}
		whole, err := parseTokens(lexer.Tokenize(text))
		if err != nil {
			t.Fatalf("only the whole is refused: %v", err)
		}
		same(t, describeSyntax(whole), describeSyntax(pieces))
	})
}

func BenchmarkManyZones(b *testing.B) {
	for _, zones := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(zones), func(b *testing.B) {
			text := []byte(manyZones(zones))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse("plan.yaml", text, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
