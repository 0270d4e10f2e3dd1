package scenario

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// plainScalar is compiled on first use, since its classes of letters are large and few runs need it.
var plainScalar = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?[\pL\pN][\pL\pN ._/%-]*$`) })

func flowScalar(text string) string {
	if plainScalar().MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

// flowText spells a node as YAML on one line.
func (n *node) flowText() string {
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		if parts[i] = child.flowText(); n.shape == mapping {
			parts[i] = flowScalar(child.key) + ": " + parts[i]
		}
	}
	switch n.shape {
	case scalar:
		return flowScalar(n.text)
	case list:
		return "[" + strings.Join(parts, ", ") + "]"
	case mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return "null"
	}
}
