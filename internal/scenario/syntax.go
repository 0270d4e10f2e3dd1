package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

const (
	maxBytes = 1 << 20
	maxDepth = 32
)

// parseFile returns the file's top mapping, or nil if there is none to read.
func (d *document) parseFile(data []byte) *node {
	return d.parseAs("scenario", "name a YAML file with the keys map and zones, such as `clearway init` writes", data)
}

func (d *document) parseAs(kind, cure string, data []byte) *node {
	whole := origin{source: d.path}
	if format := usertext.Sniff(d.path, data); format != usertext.Text && format != usertext.JSON {
		d.fail(whole, "", fmt.Sprintf("this is %s, not a %s", format, kind), "%s", cure)
		return nil
	}
	if len(data) > maxBytes {
		d.fail(whole, "", "the file is over 1 MiB, too large for a "+kind, "%s", cure)
		return nil
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(usertext.Decode(data)))
	root := d.parse(text, whole)
	switch {
	case root == nil:
		return nil
	case root.shape != mapping:
		d.fail(root.origin, "", "expected a "+kind+"'s keys but found "+root.describe(), "%s", cure)
		return nil
	}
	root.origin = whole
	return root
}

// parse returns nil after a problem that leaves nothing to read.
func (d *document) parse(text string, from origin) *node {
	t := &tree{doc: d, from: from, anchors: map[string]*node{}}
	lines := strings.Split(text, "\n")
	if !t.checkIndents(lines) {
		return nil
	}
	file, err := parseYAML(text)
	if err != nil {
		t.failSyntax(err, lines)
		return nil
	}
	var body ast.Node
	for _, doc := range file.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			d.fail(t.originOf(doc.Body), "", "a second YAML document starts here", "remove the --- before it")
			return nil
		}
		body = doc.Body
	}
	root := t.build(body, "")
	if t.broken {
		return nil
	}
	return root
}

// parseYAML shields the caller from the parser, which takes quadratic time on deep nesting and can panic on bad text.
func parseYAML(text string) (file *ast.File, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the text cannot be parsed")
		}
	}()
	tokens := lexer.Tokenize(text)
	brackets, dashes := 0, 0
	for _, t := range tokens {
		if opened := bracketsOpened(t); opened != 0 {
			brackets += opened
		} else if t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType {
			dashes++
		} else {
			dashes = 0
		}
		if brackets+dashes > maxDepth {
			return nil, &yaml.SyntaxError{Message: "lists are nested too deeply", Token: t}
		}
	}
	if file := parseInPieces(tokens, keysInPiece); file != nil {
		return file, nil
	}
	return parseTokens(tokens)
}

func parseTokens(tokens token.Tokens) (*ast.File, error) {
	return parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
}

// checkIndents refuses white space that looks like an indent and is none.
func (t *tree) checkIndents(lines []string) bool {
	isJSON := strings.HasPrefix(strings.TrimSpace(lines[0]), "{")
	for i, line := range lines {
		rest := strings.TrimLeft(line, " \t\u00a0")
		indent := line[:len(line)-len(rest)]
		switch {
		case rest == "" || rest[0] == '#':
		case strings.Contains(indent, "\t") && !isJSON:
			t.doc.fail(t.atLine(i+1), "", "the line is indented with a tab, which YAML forbids",
				"indent with spaces throughout")
			return false
		case strings.Contains(indent, "\u00a0"), strings.Contains(rest, ":\u00a0"):
			t.doc.fail(t.atLine(i+1), "", "the line has a no-break space, as text copied from a page often does",
				"retype its spaces")
			return false
		}
	}
	return true
}

var (
	tightColon  = regexp.MustCompile(`^[\s-]*\w+[:=][^\s]|^[\s-]*\w+ = `)
	quotedSlash = regexp.MustCompile(`"[^"]*\\`)
)

func (t *tree) failSyntax(err error, lines []string) {
	message, line := err.Error(), 0
	var located yaml.Error
	if errors.As(err, &located) && located.GetToken() != nil {
		message, line = located.GetMessage(), min(located.GetToken().Position.Line, len(lines))
	}
	cure := "check the indents, brackets and quotes here and just above, and put text that holds a colon in quotes"
	if line > 0 {
		switch text := lines[line-1]; {
		case strings.ContainsAny(text, "“”„‘"):
			cure = straightQuotes
		case strings.HasPrefix(text, "```"):
			cure = "remove the lines of backticks that came with the copied text"
		case quotedSlash.MatchString(text):
			cure = "a backslash is special between double quotes, so write paths with /"
		case tightColon.MatchString(text):
			cure = "follow each key with a colon and a space"
		case strings.Contains(text, "\t"):
			cure = "replace the line's tabs with spaces"
		}
	}
	t.doc.fail(t.atLine(line), "", "this is not valid YAML: "+message, "%s", cure)
}

const straightQuotes = `replace the curly (smart) quotes with straight ones (")`

// inSmartQuotes spares names such as ‘Ewa and ’s-Hertogenbosch, which only start with a single one.
func inSmartQuotes(text string) bool {
	for _, quote := range []string{"“", "”", "„"} {
		if strings.HasPrefix(text, quote) {
			return true
		}
	}
	return strings.HasPrefix(text, "‘") && strings.HasSuffix(text, "’")
}
