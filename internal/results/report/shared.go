package report

import (
	"bytes"
	"html/template"
	"io"
	"unicode/utf8"
)

// Layout parses another page, which may use the templates in page/shared.html.
func Layout(source string, funcs template.FuncMap) (*template.Template, error) {
	layout, err := template.New("").Funcs(funcs).Parse(source)
	if err != nil {
		return nil, err
	}
	return layout.ParseFS(sources, "page/shared.html")
}

// ValidText mends names that are not UTF-8, which templates let through. They write each value in one piece.
func ValidText(w io.Writer) io.Writer { return validText{w} }

type validText struct{ w io.Writer }

func (v validText) Write(p []byte) (int, error) {
	if utf8.Valid(p) {
		return v.w.Write(p)
	}
	_, err := v.w.Write(bytes.ToValidUTF8(p, []byte("\uFFFD")))
	return len(p), err
}
