package geo

// Simplify appends to kept the points of a line that the Douglas-Peucker method keeps, all but the last. The line
// through them and the last strays from the given one by no more than the tolerance.
func Simplify(kept, line []XY, tolerance float64) []XY {
	last := len(line) - 1
	farthest, most := 0, tolerance
	for i := 1; i < last; i++ {
		if _, off := line[i].Nearest(line[0], line[last]); off > most {
			farthest, most = i, off
		}
	}
	if farthest == 0 {
		return append(kept, line[0])
	}
	return Simplify(Simplify(kept, line[:farthest+1], tolerance), line[farthest:], tolerance)
}
