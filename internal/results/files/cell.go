package files

import (
	"strings"
	"unicode/utf8"
)

// Cell spells a name as a CSV cell that a spreadsheet will not run as a formula.
func Cell(text string) string { return string(appendCell(nil, text)) }

// appendCell writes text as a CSV cell. An apostrophe goes before what a spreadsheet would run as a formula, also
// after a semicolon or tab, where a spreadsheet set to those would start a new cell.
func appendCell(b []byte, text string) []byte {
	if isPlain(text) {
		return append(b, text...)
	}
	b = append(b, '"')
	startsCell := true
	for _, r := range text {
		if startsCell && strings.ContainsRune("=+-@", r) {
			b = append(b, '\'')
		}
		if r == '"' {
			b = append(b, '"')
		}
		b = utf8.AppendRune(b, r)
		startsCell = strings.ContainsRune(";\t\r\n", r) || startsCell && (r == ' ' || r == '"')
	}
	return append(b, '"')
}

func isPlain(text string) bool {
	ascii := true
	for i := range len(text) {
		switch c := text[i]; {
		case c < ' ' || c == '"' || c == ',' || c == ';':
			return false
		case i == 0 && (c == '=' || c == '+' || c == '-' || c == '@' || c == ' '):
			return false
		case c >= utf8.RuneSelf:
			ascii = false
		}
	}
	return ascii || utf8.ValidString(text)
}
