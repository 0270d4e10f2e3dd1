package raster

import (
	"bufio"
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

func isHeaderKey(word []byte) bool {
	return slices.Contains([]string{
		"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value",
	}, strings.ToLower(string(word)))
}

func isASCIIGrid(head []byte) bool {
	words := bytes.Fields(bytes.TrimPrefix(head, []byte(usertext.BOM)))
	return len(words) > 0 && isHeaderKey(words[0])
}

// asciiReader reads an ESRI ASCII grid word by word, since its rows may be wrapped anywhere.
type asciiReader struct {
	*bufio.Scanner
	at fault.Place
}

func (r *asciiReader) split(data []byte, atEnd bool) (advance int, word []byte, err error) {
	start := 0
	if bytes.HasPrefix(data, []byte(usertext.BOM)) {
		start = len(usertext.BOM)
	}
	for ; start < len(data) && data[start] <= ' '; start++ {
		if data[start] == '\n' {
			r.at.Line++
		}
	}
	end := start
	for end < len(data) && data[end] > ' ' {
		end++
	}
	if end == start || end == len(data) && !atEnd {
		return start, nil, nil
	}
	return end, data[start:end], nil
}

func (r *asciiReader) number() (float64, error) {
	word := r.Bytes()
	// Some programs write decimal commas where the computer's language has them.
	if i := bytes.IndexByte(word, ','); i >= 0 {
		word[i] = '.'
	}
	x, err := strconv.ParseFloat(string(word), 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		if strings.EqualFold(r.Text(), "-nan") {
			return math.NaN(), nil
		}
		return 0, r.at.Errorf("expected a number but found %s", usertext.Quote(r.Text())).
			Fix("write numbers with spaces between them, and the header's NODATA_value for a cell with none")
	}
	return x, nil
}

func (s *source) decodeASCII() (*Grid, error) {
	r := &asciiReader{bufio.NewScanner(s), fault.Place{File: s.place.File, Line: 1}}
	r.Buffer(make([]byte, 32<<10), 0)
	r.Split(r.split)
	header := map[string]float64{}
	more := r.Scan()
	for ; more && isHeaderKey(r.Bytes()); more = r.Scan() {
		key := strings.ToLower(r.Text())
		if !r.Scan() {
			return nil, s.damaged("it ends in its header")
		}
		var err error
		if header[key], err = r.number(); err != nil {
			return nil, err
		}
	}
	frame, err := s.asciiFrame(header)
	if err != nil {
		return nil, err
	}
	// Each value takes two bytes at least, so a false header cannot claim much memory.
	cells := frame.Cols * frame.Rows
	values := make([]float32, 0, min(int64(cells), s.Size()/2+1))
	missing, hasMissing := header["nodata_value"]
	for ; more; more = r.Scan() {
		x, err := r.number()
		switch {
		case err != nil:
			return nil, err
		case len(values) == cells:
			return nil, r.at.Errorf("there are more values than the header's %d by %d", frame.Cols, frame.Rows).
				Fix("correct ncols and nrows, and keep one grid to a file")
		case hasMissing && narrow(x) == narrow(missing):
			x = math.NaN()
		}
		values = append(values, narrow(x))
	}
	if len(values) < cells {
		return nil, s.damaged("it has %d of its %d by %d values", len(values), frame.Cols, frame.Rows)
	}
	return &Grid{frame, values}, nil
}

func (s *source) asciiFrame(header map[string]float64) (f Frame, err error) {
	either := func(key, other string) (x float64, isOther bool) {
		if x, given := header[key]; given {
			return x, false
		}
		if x, isOther = header[other]; !isOther && err == nil {
			err = s.place.Errorf("the header has no %s", key).
				Fix("start the file with ncols, nrows, xllcorner, yllcorner and cellsize")
		}
		return x, isOther
	}
	cols, _ := either("ncols", "")
	rows, _ := either("nrows", "")
	west, xCentred := either("xllcorner", "xllcenter")
	south, yCentred := either("yllcorner", "yllcenter")
	width, _ := either("cellsize", "dx")
	height, _ := either("cellsize", "dy")
	if err != nil {
		return f, err
	}
	isCount := func(x float64) bool { return x >= 0 && x < 1<<53 && x == math.Floor(x) }
	if !isCount(cols) || !isCount(rows) {
		return f, s.damaged("ncols and nrows are %g and %g", cols, rows)
	}
	if err := s.checkSize(uint64(cols), uint64(rows)); err != nil {
		return f, err
	}
	if xCentred {
		west -= float64(width / 2)
	}
	if yCentred {
		south -= float64(height / 2)
	}
	north := south + float64(rows*height)
	f = Frame{Cols: int(cols), Rows: int(rows), X0: west, XPerCol: width, Y0: north, YPerRow: -height}
	if !f.isSound() || width < 0 || height < 0 {
		return f, s.damaged("its corner is at %g, %g and its cells are %g by %g", west, south, width, height)
	}
	return f, nil
}
