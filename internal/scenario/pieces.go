package scenario

import (
	"slices"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// keysInPiece is the most keys of one block mapping that the parser is given at once. At each key it copies all the
// later ones, so its cost is quadratic in their number.
const keysInPiece = 128

// longMapping is a block mapping whose later keys may be cut out, to be parsed apart.
type longMapping struct {
	column, keys int
	// colon follows its first key, and finds it among the parser's nodes.
	colon  *token.Token
	pieces []*token.Tokens
	// into is where its tokens go at present: its last piece, or else where those around it go.
	into *token.Tokens
}

// parseInPieces gives what parseTokens would. It returns nil if there is no long mapping, or if anything is unusual or
// wrong, so that only the whole text is ever blamed.
func parseInPieces(tokens token.Tokens, most int) *ast.File {
	rest, long := cutMappings(tokens, most)
	if len(long) == 0 {
		return nil
	}
	file, err := parseTokens(rest)
	if err != nil {
		return nil
	}
	mappings := mappingsByColon{}
	mappings.add(file)
	// A piece holds only mappings that start after its own, so each is known by the time that its turn comes.
	for _, m := range long {
		whole := mappings[m.colon]
		for _, tokens := range m.pieces {
			piece, err := parseTokens(*tokens)
			if err != nil || whole == nil || len(piece.Docs) != 1 {
				return nil
			}
			more, ok := piece.Docs[0].Body.(*ast.MappingNode)
			if !ok {
				return nil
			}
			mappings.add(piece)
			whole.Values = append(whole.Values, more.Values...)
		}
	}
	return file
}

type mappingsByColon map[*token.Token]*ast.MappingNode

func (m mappingsByColon) add(file *ast.File) {
	for _, doc := range file.Docs {
		ast.Walk(m, doc)
	}
}

func (m mappingsByColon) Visit(n ast.Node) ast.Visitor {
	if mapping, ok := n.(*ast.MappingNode); ok && !mapping.IsFlowStyle {
		m[mapping.Start] = mapping
	}
	return m
}

// cutMappings returns the mappings with over so many keys, in order of their start, and the tokens that are in no
// piece. It returns none unless keys, dashes and document markers alone end the mappings.
func cutMappings(tokens token.Tokens, most int) (rest token.Tokens, long []*longMapping) {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t *token.Token) bool { return t.Type == token.CommentType })
	open, brackets := []*longMapping{{into: &rest}}, 0
	before := &token.Token{Position: &token.Position{}}
	for i, t := range tokens {
		column, top := t.Position.Column, open[len(open)-1]
		isKey := i+1 < len(tokens) && tokens[i+1].Type == token.MappingValueType
		switch {
		case brackets > 0, before.Type == token.LiteralType, before.Type == token.FoldedType:
		case t.Type == token.DocumentHeaderType, t.Type == token.DocumentEndType:
			open = open[:1]
		case t.Type == token.MappingKeyType, isKey && !canPrecedeKey(before, t, top.column):
			return nil, nil
		case before.Type == token.TagType && before.Position.Line < t.Position.Line:
			return nil, nil // The parser applies a tag to whatever comes next, however it is indented.
		case isKey, t.Type == token.SequenceEntryType:
			for ; top.column > column; top = open[len(open)-1] {
				open = open[:len(open)-1]
			}
			if isKey && top.column < column {
				top = &longMapping{column: column, colon: tokens[i+1], into: top.into}
				open, long = append(open, top), append(long, top)
			}
			if isKey {
				top.countKey(most)
			}
		case column <= top.column:
			return nil, nil
		}
		brackets += bracketsOpened(t)
		into := open[len(open)-1].into
		*into, before = append(*into, t), t
	}
	return rest, slices.DeleteFunc(long, func(m *longMapping) bool { return m.pieces == nil })
}

func (m *longMapping) countKey(most int) {
	if m.keys > 0 && m.keys%most == 0 {
		m.into = new(token.Tokens)
		m.pieces = append(m.pieces, m.into)
	}
	m.keys++
}

// canPrecedeKey leaves out a dash or an anchor with no value, since the parser may take the key for that.
func canPrecedeKey(before, key *token.Token, mappingColumn int) bool {
	switch {
	case before.Type == token.SequenceEntryType:
		return before.Position.Column < key.Position.Column
	case before.PreviousType() == token.AnchorType && key.Position.Column <= mappingColumn:
		return false
	}
	return before.Position.Line < key.Position.Line
}

func bracketsOpened(t *token.Token) int {
	switch t.Type {
	case token.SequenceStartType, token.MappingStartType:
		return 1
	case token.SequenceEndType, token.MappingEndType:
		return -1
	default:
		return 0
	}
}
