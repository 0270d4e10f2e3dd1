// Package usertext copes with text as people save and type it: its encoding, its format and its spelling.
package usertext

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// BOM is the byte-order mark in UTF-8.
const BOM = "\uFEFF"

// UTF16 returns a decoder for a file that starts with head, or nil if the file is not UTF-16.
func UTF16(head []byte) *encoding.Decoder {
	var zeros [2]int
	head = head[:min(len(head), 256)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// With no mark, ASCII shows as a zero in every other byte.
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")), zeros[0] == 0 && zeros[1] > len(head)/4:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	case bytes.HasPrefix(head, []byte("\xfe\xff")), zeros[1] == 0 && zeros[0] > len(head)/4:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	}
	return nil
}

// Decode turns a whole file in UTF-8, UTF-16 or Windows-1252 into UTF-8 with no byte-order mark.
func Decode(data []byte) []byte {
	if decoder := UTF16(data); decoder != nil {
		if decoded, err := decoder.Bytes(data); err == nil {
			data = decoded
		}
	}
	return UTF8(bytes.TrimPrefix(data, []byte(BOM)))
}

// UTF8 returns text itself if it is UTF-8, and otherwise reads it as Windows-1252.
func UTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	decoded := make([]byte, 0, len(text)+8)
	for _, b := range text {
		decoded = utf8.AppendRune(decoded, charmap.Windows1252.DecodeByte(b))
	}
	return decoded
}
