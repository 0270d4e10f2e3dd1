package main

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=+-]+$`)

// shellWord quotes an argument, if need be, for a command that the user is to paste.
func shellWord(text string) string {
	switch {
	case plainWord.MatchString(filepath.ToSlash(text)):
		return text
	case runtime.GOOS == "windows":
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
