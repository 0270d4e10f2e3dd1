package table

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

var (
	angle = pattern(`^([-NSEW]?) ?([\d.,]+) ?` +
		`(?:[°º] ?(?:([\d.,]+) ?['′’] ?(?:([\d.,]+) ?(?:"|″|”|''))?)?)? ?([NSEW]?)$`)
	numberPair = pattern(`^-?\d+\.\d+[,; ]+-?\d+\.\d+$`)
	timeUnit   = pattern(`(h)(?:ours?|rs?)|(m)in(?:ute)?s?|(s)ec(?:ond)?s?| `)
	elapsed    = pattern(`^\d+:\d\d(:\d\d)?$`)
)

// parseAngle reads the likes of 105.07°W and 39°28'30"N.
func parseAngle(cell []byte) (r reading, ok bool) {
	match := angle().FindStringSubmatch(symbols.Replace(string(usertext.UTF8(cell))))
	if match == nil || match[1] != "" && match[5] != "" {
		return r, false
	}
	for i, perDegree := range []float64{1, 60, 3600} {
		if text := match[2+i]; text != "" {
			part, ok := parsePlain([]byte(text))
			if !ok || i > 0 && part.value >= 60 {
				return r, false
			}
			r.value += part.value / perDegree
		}
	}
	if strings.ContainsAny(match[1]+match[5], "-SW") {
		r.value = -r.value
	}
	return r, true
}

// Seconds reads a length of time that is more than a bare number: "15 min", "1h30m", or h:mm or h:mm:ss, for which
// clock is set.
func Seconds(text string) (seconds float64, clock, ok bool) {
	if elapsed().MatchString(text) {
		m, ok := parseMoment(text, dayFirst)
		return m.Seconds, true, ok
	}
	if !strings.ContainsAny(text, ",") { // 1,200 s could be read two ways.
		if d, err := time.ParseDuration(timeUnit().ReplaceAllString(strings.ToLower(text), "$1$2$3")); err == nil {
			return float64(d) / float64(time.Second), false, true
		}
	}
	return 0, false, false
}

// pattern compiles on first use, which most runs never come to.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
