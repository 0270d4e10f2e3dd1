package raster

import "slices"

// layout says how an image is cut into blocks, which are its strips or its tiles.
type layout struct {
	cols, rows           int
	blockCols, blockRows int
	offsets, sizes       []uint64
	expand               expander
}

func (l *layout) across() int { return (l.cols + l.blockCols - 1) / l.blockCols }

func (l *layout) count() int { return l.across() * ((l.rows + l.blockRows - 1) / l.blockRows) }

func (t *tiff) layout() *layout {
	cols, rows := t.integer(tagWidth, 0), t.integer(tagHeight, 0)
	t.fail(t.checkSize(cols, rows))
	blockCols, blockRows := cols, min(rows, t.integer(tagRowsPerStrip, rows))
	offsets, sizes := uint16(tagStripOffsets), uint16(tagStripBytes)
	if t.tags[tagTileWidth] != nil {
		blockCols, blockRows = t.integer(tagTileWidth, 0), t.integer(tagTileHeight, 0)
		offsets, sizes = tagTileOffsets, tagTileBytes
	}
	t.fail(t.checkSize(blockCols, blockRows))
	l := &layout{int(cols), int(rows), int(blockCols), int(blockRows), t.integers(offsets), t.integers(sizes), nil}
	if l.expand = t.expander(); t.err != nil {
		return l
	}
	if len(l.offsets) < l.count() || len(l.sizes) < l.count() {
		t.fail(t.damaged("it lists %d of its %d strips or tiles", min(len(l.offsets), len(l.sizes)), l.count()))
		return l
	}
	// Tiles are padded to their full width, and the padding takes as long to expand as cells do.
	if l.across()*l.blockCols*l.rows > 2*t.maxCells {
		t.fail(t.unsupported("its tiles are far wider than the image", translate))
	}
	for i := range l.count() {
		t.holds(l.offsets[i], l.sizes[i])
	}
	return l
}

func (t *tiff) readBlocks(l *layout, s *samples) ([]float32, error) {
	values := make([]float32, l.cols*l.rows)
	rowBytes := l.blockCols * s.size
	var packed, plain []byte
	for i := range l.count() {
		left, top := i%l.across()*l.blockCols, i/l.across()*l.blockRows
		cols, rows := min(l.blockCols, l.cols-left), min(l.blockRows, l.rows-top)
		plain = slices.Grow(plain[:0], rows*rowBytes)[:rows*rowBytes]
		// A sparse file leaves out the blocks that hold nothing.
		absent := l.sizes[i] == 0
		if !absent {
			// No compression doubles its input, so the rest of a longer block is padding.
			size := int(min(l.sizes[i], uint64(2*len(plain)+1024)))
			packed = slices.Grow(packed[:0], size)[:size]
			if _, err := t.ReadAt(packed, int64(l.offsets[i])); err != nil {
				return nil, err
			}
			if !l.expand(plain, packed) {
				return nil, t.damaged("strip or tile %d of %d cannot be unpacked", i+1, l.count())
			}
		}
		for row := range rows {
			into := values[(top+row)*l.cols+left:][:cols]
			if absent {
				s.fillAbsent(into)
			} else {
				s.decodeRow(into, plain[row*rowBytes:][:rowBytes])
			}
		}
	}
	return values, nil
}
