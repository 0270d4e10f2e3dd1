package files

import (
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/clearway-sim/clearway/internal/geo"
)

// chunkBytes is how much of a long file is built before it is written.
const chunkBytes = 64 << 10

func newChunk(header string) []byte { return append(make([]byte, 0, chunkBytes+4096), header...) }

// spill writes and empties b once it is full.
func spill(w io.Writer, b []byte) ([]byte, error) {
	if len(b) < chunkBytes {
		return b, nil
	}
	_, err := w.Write(b)
	return b[:0], err
}

func appendPoint(b []byte, p geo.Point) []byte {
	b = appendFixed(b, int64(p.Lon), geo.UnitsPerDegree)
	return appendFixed(append(b, ','), int64(p.Lat), geo.UnitsPerDegree)
}

// appendRounded keeps three decimals.
func appendRounded(b []byte, x float64) []byte {
	return appendFixed(b, int64(math.Round(x*1000)), 1000)
}

// appendFixed spells n/unit exactly, where unit is a power of ten.
func appendFixed(b []byte, n, unit int64) []byte {
	if n < 0 {
		b, n = append(b, '-'), -n
	}
	b = strconv.AppendInt(b, n/unit, 10)
	if n%unit == 0 {
		return b
	}
	// Adding unit keeps the fraction's leading zeros, and its own 1 becomes the point.
	point := len(b)
	b = strconv.AppendInt(b, unit+n%unit, 10)
	b[point] = '.'
	for b[len(b)-1] == '0' {
		b = b[:len(b)-1]
	}
	return b
}

// appendJSONString is encoding/json's job, without its allocations.
func appendJSONString(b []byte, text string) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r < ' ':
			b = append(b, '\\', 'u', '0', '0', hex[r>>4], hex[r&15])
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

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
