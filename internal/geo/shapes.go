package geo

// Box is bounded by two meridians and two parallels. It crosses the date line when its west edge is the greater.
type Box struct{ SouthWest, NorthEast Point }

// Polygon is an outer ring followed by its holes. A ring need not repeat its first point.
type Polygon [][]Point
