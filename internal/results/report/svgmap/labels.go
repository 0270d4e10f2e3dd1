package svgmap

import "unicode/utf8"

// A label is shown once the whole map is drawn wide enough to have room for it. The widths double from a phone's.
const (
	phonePx = 340
	paperPx = 2 * phonePx
	levels  = 6
)

// label is where a destination's name goes, in pixels from its symbol.
type label struct {
	DX, DY int
	Anchor string
	// FromPx is the least width of the whole map at which there is room for it.
	FromPx int
}

// OnPaper reports whether the label is shown where no script measures the map.
func (l label) OnPaper() bool { return l.FromPx <= paperPx }

type rectangle struct{ left, top, right, bottom int }

func square(x, y, half int) rectangle { return rectangle{x - half, y - half, x + half, y + half} }

// sheet keeps track of the room left on the map at one width.
type sheet struct {
	pxPerUnit float64
	bounds    rectangle
	taken     []rectangle
}

// newSheet starts with the symbols, the zoom buttons and the scale bar taken.
func newSheet(fr *frame, widthPx int, places []destination) *sheet {
	s := &sheet{pxPerUnit: float64(widthPx) / fr.width}
	heightPx := int(fr.height * s.pxPerUnit)
	s.bounds = rectangle{2, 2, widthPx - 2, heightPx - 2}
	s.taken = []rectangle{{widthPx - 48, 0, widthPx, 112}, {0, heightPx - 34, widthPx / 4, heightPx}}
	for _, place := range places {
		x, y := s.pixels(place.at)
		s.taken = append(s.taken, square(x, y, 6))
	}
	return s
}

func (s *sheet) pixels(at spot) (x, y int) { return int(at.X * s.pxPerUnit), int(at.Y * s.pxPerUnit) }

// claim takes r if it is free.
func (s *sheet) claim(r rectangle) bool {
	if r.left < s.bounds.left || r.top < s.bounds.top || r.right > s.bounds.right || r.bottom > s.bounds.bottom {
		return false
	}
	for _, t := range s.taken {
		if r.left < t.right && t.left < r.right && r.top < t.bottom && t.top < r.bottom {
			return false
		}
	}
	s.taken = append(s.taken, r)
	return true
}

const pinRadiusPx = 10

// placePins moves each pin to the nearest free room, clear of the places that the pins point at.
func placePins(fr *frame, pins []pin, places []destination) {
	s := newSheet(fr, paperPx, places)
	for _, p := range pins {
		x, y := s.pixels(p.at)
		s.taken = append(s.taken, square(x, y, 3))
	}
	for i := range pins {
		pins[i].DX, pins[i].DY = s.roomForPin(s.pixels(pins[i].at))
	}
}

func (s *sheet) roomForPin(x, y int) (dx, dy int) {
	for reach := 2; reach <= 8; reach++ {
		for _, way := range [...][2]int{{7, -7}, {-7, -7}, {7, 7}, {-7, 7}, {0, -10}, {10, 0}, {-10, 0}, {0, 10}} {
			if dx, dy = way[0]*reach, way[1]*reach; s.claim(square(x+dx, y+dy, pinRadiusPx+1)) {
				return dx, dy
			}
		}
	}
	return 0, 0
}

// placeLabels names the busiest places first, and more at each greater width.
func placeLabels(fr *frame, places []destination, pins []pin) {
	for level := range levels {
		widthPx := phonePx << level
		s := newSheet(fr, widthPx, places)
		for _, p := range pins {
			x, y := s.pixels(p.at)
			s.taken = append(s.taken, square(x+p.DX, y+p.DY, pinRadiusPx), square(x, y, 3))
		}
		for _, place := range places {
			if place.Label != nil {
				s.taken = append(s.taken, s.extent(&place, *place.Label))
			}
		}
		for i := range min(len(places), 5<<level) {
			if places[i].Label == nil {
				places[i].Label = s.roomForLabel(&places[i], widthPx)
			}
		}
	}
}

func (s *sheet) roomForLabel(place *destination, widthPx int) *label {
	for _, l := range [...]label{
		{11, 4, "start", widthPx}, {-11, 4, "end", widthPx}, {0, -13, "middle", widthPx}, {0, 21, "middle", widthPx},
		{-6, -13, "start", widthPx}, {6, -13, "end", widthPx}, {-6, 21, "start", widthPx}, {6, 21, "end", widthPx},
	} {
		if s.claim(s.extent(place, l)) {
			return &l
		}
	}
	return nil
}

// extent guesses the room that a name takes. Scripts from U+2E80 on have square letters.
func (s *sheet) extent(place *destination, l label) rectangle {
	width := 7 * utf8.RuneCountInString(place.Name)
	for _, r := range place.Name {
		if r >= 0x2e80 {
			width += 5
		}
	}
	x, y := s.pixels(place.at)
	x, y = x+l.DX, y+l.DY
	switch l.Anchor {
	case "middle":
		x -= width / 2
	case "end":
		x -= width
	}
	return rectangle{x, y - 11, x + width, y + 4}
}
