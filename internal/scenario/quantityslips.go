package scenario

import (
	"regexp"
	"strings"
	"unicode"
)

// explain names the habit that keeps text from being read, with a cure. It returns "" if it knows of none.
func (m measure) explain(text string) (cause, cure string) {
	matches := func(pattern string) []string { return regexp.MustCompile(pattern).FindStringSubmatch(text) }
	reads := func(text string) bool { _, ok := m.parse(text); return ok }
	if m.kind == timeMeasure.kind && matches(`(?i)^\d{1,2}(:\d\d|\s*[ap]\.?m\b)|^\d+[-/]\d+[-/]\d`) != nil {
		return "a clock time or a date", "count from the start of the run, like " + m.example +
			"; only the key start takes a time of day"
	}
	const separators = ",'’ \u00a0\u202f"
	if parts := matches(`^([1-9]\d{0,2}(?:[` + separators + `]\d{3})+)(\D.*)?$`); parts != nil {
		digits := strings.Join(strings.FieldsFunc(parts[1], func(r rune) bool { return !unicode.IsDigit(r) }), "")
		if reads(digits + parts[2]) {
			return "with a thousands separator", "write " + digits + parts[2]
		}
		if reads(digits) && m.kind == plainMeasure.kind {
			return "with a thousands separator and a unit", "write the number alone, like " + digits
		}
	}
	if pointed := strings.Replace(text, ",", ".", 1); reads(pointed) {
		return "with a decimal comma", "write " + pointed
	}
	if parts := matches(`^(\d+(?:\.\d+)?)\s+\pL`); parts != nil && m.kind == plainMeasure.kind {
		return "with words after it", "write the number alone, like " + parts[1]
	}
	return "", ""
}
