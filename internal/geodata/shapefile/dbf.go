package shapefile

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/codepage"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// dbf is a dBASE table of attributes.
type dbf struct {
	fields          []field
	rows            []byte
	count, rowBytes int
	// decoder is nil where the encoding is not stated. Text is then UTF-8 if it can be, or else Windows-1252.
	decoder *encoding.Decoder
}

type field struct {
	name       string
	kind       byte
	start, end int
}

const descriptorBytes = 32

func openDBF(whole fault.Place, parts Parts) (*dbf, error) {
	data, damaged := parts.Dbf, whole.Errorf("the .dbf file is damaged or cut short").Fix(exportAgain)
	if len(data) < descriptorBytes {
		return nil, damaged
	}
	start := int(binary.LittleEndian.Uint16(data[8:]))
	d := &dbf{count: whole32(data[4:]), rowBytes: int(binary.LittleEndian.Uint16(data[10:]))}
	if start > len(data) || d.rowBytes == 0 || d.count > (len(data)-start)/d.rowBytes {
		return nil, damaged
	}
	d.rows = data[start:]
	name := strings.TrimSpace(string(usertext.Decode(parts.Cpg)))
	if name == "" {
		name = languageCodePage(data[29])
	}
	if name != "" {
		found, ok := codepage.Find(name)
		if !ok {
			return nil, whole.Errorf("the .cpg file names the encoding %s, which is not known", usertext.Quote(name)).
				Fix("export the Shapefile as UTF-8")
		}
		d.decoder = found.NewDecoder()
	}
	end := 1 // A row starts with the mark of deletion.
	for at := descriptorBytes; at+descriptorBytes <= start && data[at] != '\r'; at += descriptorBytes {
		f := field{name: d.text(data[at : at+11]), kind: data[at+11], start: end, end: end + int(data[at+16])}
		if end = f.end; end > d.rowBytes {
			return nil, damaged
		}
		d.fields = append(d.fields, f)
	}
	return d, nil
}

// languageCodePage reads the header's language byte. The Western ones are left out, since many programs write them
// whatever the text.
func languageCodePage(id byte) string {
	return map[byte]string{
		0x01: "437", 0x02: "850", 0x13: "932", 0x1f: "852", 0x26: "866", 0x4d: "936", 0x4e: "949", 0x4f: "950",
		0x50: "874", 0x64: "852", 0x65: "866", 0x66: "865", 0x78: "950", 0x79: "949", 0x7a: "936", 0x7b: "932",
		0x7c: "874", 0x7d: "1255", 0x7e: "1256", 0xc8: "1250", 0xc9: "1251", 0xca: "1254", 0xcb: "1253", 0xcc: "1257",
	}[id]
}

func (d *dbf) text(cell []byte) string {
	cell, _, _ = bytes.Cut(cell, []byte{0})
	if d.decoder != nil && bytes.ContainsFunc(cell, func(r rune) bool { return r >= utf8.RuneSelf }) {
		if decoded, err := d.decoder.Bytes(cell); err == nil {
			cell = decoded
		}
	}
	return string(bytes.TrimSpace(usertext.UTF8(cell)))
}

func (d *dbf) row(i int) (values []string, deleted bool) {
	if d.rows == nil {
		return nil, false
	}
	row := d.rows[i*d.rowBytes:]
	values = make([]string, len(d.fields))
	for j, f := range d.fields {
		values[j] = f.spell(d.text(row[f.start:f.end]))
	}
	return values, row[0] == '*'
}

// spell writes a value as the other formats do, and a null as "".
func (f field) spell(text string) string {
	switch f.kind {
	case 'N', 'F':
		// Whole numbers stay as written, since a long id does not fit a float64.
		if x, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
		return strings.Trim(text, "*")
	case 'D':
		if strings.Trim(text, "0") == "" {
			return ""
		}
		if len(text) == len("20300625") {
			return text[:4] + "-" + text[4:6] + "-" + text[6:]
		}
	case 'L':
		if text == "" || text == "?" {
			return ""
		}
		return strconv.FormatBool(strings.ContainsAny(text, "TtYy"))
	}
	return text
}
