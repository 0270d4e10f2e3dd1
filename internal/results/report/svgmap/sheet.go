package svgmap

type rectangle struct{ left, top, right, bottom int }

func square(x, y, half int) rectangle { return rectangle{x - half, y - half, x + half, y + half} }

func (r rectangle) overlaps(t rectangle) bool {
	return r.left < t.right && t.left < r.right && r.top < t.bottom && t.top < r.bottom
}

// sheet keeps track of the room left on the map at one width.
type sheet struct {
	pxPerUnit float64
	bounds    rectangle
	taken     []rectangle
	places    []destination
}

// newSheet starts with the symbols, the scale bar and the zoom buttons taken. A phone has the buttons below the map.
func newSheet(fr *frame, widthPx int, places []destination) *sheet {
	s := &sheet{pxPerUnit: float64(widthPx) / fr.width, places: places}
	heightPx := int(fr.height * s.pxPerUnit)
	s.bounds = rectangle{2, 2, widthPx - 2, heightPx - 2}
	s.taken = []rectangle{{0, heightPx - 34, widthPx / 4, heightPx}}
	if widthPx > phonePx {
		s.taken = append(s.taken, rectangle{widthPx - 48, 0, widthPx, 112})
	}
	for _, place := range places {
		x, y := s.pixels(place.at)
		s.taken = append(s.taken, square(x, y, 7))
	}
	return s
}

func (s *sheet) pixels(at spot) (x, y int) { return int(at.X * s.pxPerUnit), int(at.Y * s.pxPerUnit) }

func (s *sheet) isFree(r rectangle) bool {
	if r.left < s.bounds.left || r.top < s.bounds.top || r.right > s.bounds.right || r.bottom > s.bounds.bottom {
		return false
	}
	for _, t := range s.taken {
		if r.overlaps(t) {
			return false
		}
	}
	return true
}

// claim takes r if it is free.
func (s *sheet) claim(r rectangle) bool {
	free := s.isFree(r)
	if free {
		s.taken = append(s.taken, r)
	}
	return free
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
