package apirecord

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clearway-sim/clearway/internal/expect"
)

func TestRecordingAddsPromisesButNeverDropsOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record.txt")
	expect.Must(0, check(path, []string{"b", "a"}, true))
	if err := check(path, []string{"a", "b", "c"}, false); err == nil || !strings.Contains(err.Error(), "make api") {
		t.Errorf("for an addition, got %v", err)
	}
	if err := check(path, []string{"a", "c"}, true); err == nil || !strings.Contains(err.Error(), "changed:\n\tb\n") {
		t.Errorf("for a removal, got %v", err)
	}
	if got := string(expect.Must(os.ReadFile(path))); got != "a\nb\n" {
		t.Errorf("the record became %q", got)
	}
}

func describeSource(source string) []string {
	files := token.NewFileSet()
	file := expect.Must(parser.ParseFile(files, "p.go", "package p\n"+source, 0))
	return Go("m", expect.Must(new(types.Config).Check("m/p", files, []*ast.File{file}, nil)))
}

func TestOnlyChangesThatBreakACallerBreakAPromise(t *testing.T) {
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F()", "func f()", true},
		{"func F(int)", "func F(int64)", true},
		{"func F(a int, f func(b int))", "func F(c int, f func(d int))", false},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"const C = 1", "const C = 2", true},
		{"type T struct{ A int }", "type T struct{ A, B int }", false},
		{"type T struct{ A int }", "type T struct{ A int; B []int }", true},
		{"type T struct{ A int; b int }", "type T struct{ A int; b []int }", false},
		{"type E struct{ A int }; type T struct{ E }", "type E struct{ A int }; type T struct{ E E }", true},
		{"type T struct{ A int `json:\"a\"` }", "type T struct{ A int `json:\"b\"` }", true},
		{"type T []*u; type u struct{ A int }", "type T []*u; type u struct{ B int }", true},
		{"type T []u; type u int; func (u) M()", "type T []u; type u int", true},
		{"type T int; func (T) M()", "type T int; func (*T) M()", true},
		{"type I interface{ A() }", "type I interface{ A(); B() }", true},
		{"type I interface{ a() }", "type I interface{ a(); B() }", false},
	} {
		if broken := without(describeSource(c.before), describeSource(c.after)); (len(broken) > 0) != c.breaks {
			t.Errorf("from %q to %q broke %q", c.before, c.after, broken)
		}
	}
}

func TestOnlyChangesThatRefuseAFileBreakAPromise(t *testing.T) {
	before := Schema("s", decoded([]byte("properties: {a: {items: {enum: [p, q]}}}")))
	for after, breaks := range map[string]bool{
		"properties: {a: {items: {enum: [p, q, r]}}, b: {}}":        false,
		"properties: {b: {items: {enum: [p, q]}}}":                  true,
		"properties: {a: {items: {enum: [p]}}}":                     true,
		"{properties: {a: {items: {enum: [p, q]}}}, required: [a]}": true,
	} {
		if broken := without(before, Schema("s", decoded([]byte(after)))); (len(broken) > 0) != breaks {
			t.Errorf("%s broke %q", after, broken)
		}
	}
}
