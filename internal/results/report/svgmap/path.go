package svgmap

import (
	"math"
	"slices"
	"strconv"

	"github.com/clearway-sim/clearway/internal/geo"
)

// toleranceUnits is how far a simplified line may stray: about a pixel at the greatest zoom.
const toleranceUnits = 1.0

// path is SVG path data in whole units, each step relative to the last.
type path struct {
	data []byte
	x, y int
}

// markup is a long text in pieces, which saves copying them.
type markup [][]byte

func (m *markup) addPath(class string, p *path) {
	*m = append(*m, []byte(`<path class="`+class+`" d="`), p.data, []byte("\"/>\n"))
}

// line adds a line, without lifting the pen if it starts where the last one ended.
func (p *path) line(spots []spot) {
	if len(spots) == 0 {
		return
	}
	if x, y := whole(spots[0]); len(p.data) == 0 || x != p.x || y != p.y {
		p.moveTo(spots[0])
	}
	for _, s := range spots[1:] {
		p.stepTo(s)
	}
}

func (p *path) ring(spots []spot) {
	if len(spots) < 3 {
		return
	}
	p.moveTo(spots[0])
	for _, s := range spots[1:] {
		p.stepTo(s)
	}
	p.data = append(p.data, 'z')
	p.x, p.y = whole(spots[0])
}

func (p *path) moveTo(s spot) {
	if cap(p.data)-len(p.data) < 256 {
		p.data = slices.Grow(p.data, len(p.data)+256) // Doubling leaves far less garbage than append's small steps.
	}
	p.data = append(p.data, 'm')
	p.stepTo(s)
}

// stepTo needs no command letter: pairs of numbers after a move are lines.
func (p *path) stepTo(s spot) {
	x, y := whole(s)
	p.data = appendNumber(appendNumber(p.data, x-p.x), y-p.y)
	p.x, p.y = x, y
}

// appendNumber spells the short steps, which are nearly all, itself: strconv took a quarter of the map's time.
func appendNumber(b []byte, n int) []byte {
	if n < 0 {
		b, n = append(b, '-'), -n
	} else if b[len(b)-1] != 'm' {
		b = append(b, ' ')
	}
	switch {
	case n < 10:
		return append(b, byte('0'+n))
	case n < 100:
		return append(b, byte('0'+n/10), byte('0'+n%10))
	}
	return strconv.AppendInt(b, int64(n), 10)
}

func whole(s spot) (x, y int) { return int(math.Floor(s.X + 0.5)), int(math.Floor(s.Y + 0.5)) }

// tracer turns lines on the earth into the fewest spots that look the same within its frame.
type tracer struct {
	frame
	placed, kept []spot
}

// trace returns nothing for a line that is out of sight. Its result is valid until the next call.
func (t *tracer) trace(line []geo.Point) []spot {
	t.placed = t.placeAll(t.placed[:0], line)
	return t.reduce(t.placed)
}

// reduce overwrites its argument.
func (t *tracer) reduce(spots []spot) []spot {
	if len(spots) < 2 {
		return nil
	}
	last := t.beyond(spots[0])
	common, n := last, 1
	for i := 1; i < len(spots); i++ {
		edges := t.beyond(spots[i])
		common &= edges
		if edges&last != 0 && i+1 < len(spots) && edges&last&t.beyond(spots[i+1]) != 0 {
			continue
		}
		spots[n], last = spots[i], edges
		n++
	}
	if common != 0 {
		return nil
	}
	t.kept = append(geo.Simplify(t.kept[:0], spots[:n], toleranceUnits), spots[n-1])
	return t.kept
}
