package files

import (
	"io"
	"math"
	"strconv"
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
	return appendDegrees(append(appendDegrees(b, int64(p.Lon)), ','), int64(p.Lat))
}

// appendDegrees is most of the work of a long file, so it spells the seven decimals itself.
func appendDegrees(b []byte, units int64) []byte {
	if units < 0 {
		b, units = append(b, '-'), -units
	}
	b = strconv.AppendInt(b, units/geo.UnitsPerDegree, 10)
	n := uint32(units % geo.UnitsPerDegree)
	return trimFraction(append(b, '.', digit(n/1e6), digit(n/1e5), digit(n/1e4), digit(n/1e3), digit(n/100), digit(n/10),
		digit(n)))
}

// appendRounded keeps three decimals.
func appendRounded(b []byte, x float64) []byte {
	thousandths := int64(math.Round(x * 1000))
	if thousandths < 0 {
		b, thousandths = append(b, '-'), -thousandths
	}
	b = strconv.AppendInt(b, thousandths/1000, 10)
	n := uint32(thousandths % 1000)
	return trimFraction(append(b, '.', digit(n/100), digit(n/10), digit(n)))
}

func digit(n uint32) byte { return '0' + byte(n%10) }

// trimFraction drops the zeros that end a number with a point, and then the point if nothing follows it.
func trimFraction(b []byte) []byte {
	end := len(b)
	for b[end-1] == '0' {
		end--
	}
	if b[end-1] == '.' {
		end--
	}
	return b[:end]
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
