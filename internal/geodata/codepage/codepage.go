// Package codepage finds a text encoding by the names that GIS files give it.
package codepage

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// Find takes a name such as UTF-8, 1252, ANSI 1251, ISO-8859-2 or Shift_JIS.
func Find(name string) (encoding.Encoding, bool) {
	switch name = bare(name); name {
	case "utf8", "65001":
		return unicode.UTF8, true
	case "", "88591", "latin1", "ascii", "usascii", "system":
		return charmap.Windows1252, true
	case "932", "sjis", "shiftjis", "31j":
		return japanese.ShiftJIS, true
	case "eucjp":
		return japanese.EUCJP, true
	case "936", "gbk", "gb2312", "gb18030":
		return simplifiedchinese.GB18030, true
	case "949", "euckr":
		return korean.EUCKR, true
	case "950", "big5":
		return traditionalchinese.Big5, true
	case "tis620":
		return charmap.Windows874, true
	}
	for _, e := range charmap.All {
		if table, ok := e.(*charmap.Charmap); ok && bare(table.String()) == name {
			return e, true
		}
	}
	return nil, false
}

func bare(name string) string {
	name = usertext.Fold(name)
	for _, prefix := range []string{"windows", "ansi", "oem", "ibm", "codepage", "cp", "iso"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}
