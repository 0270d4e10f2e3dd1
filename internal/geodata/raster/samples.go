package raster

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// TIFF's sample formats and predictors.
const (
	formatUnsigned = 1
	formatSigned   = 2
	formatFloat    = 3

	predictNothing  = 1
	predictIntegers = 2
	predictFloats   = 3
)

// samples turns a row of bytes into values.
type samples struct {
	size              int
	format, predictor uint64
	order             binary.ByteOrder
	// missing is NaN if the file declares no value for no-data.
	missing       float64
	hasMissing    bool
	scale, offset float64
	words         []uint64
}

func (t *tiff) samples() *samples {
	bits := t.integer(tagBits, 1)
	s := &samples{
		size: int(bits / 8), format: t.integer(tagSampleFormat, formatUnsigned), order: t.order, missing: math.NaN(),
		predictor: t.integer(tagPredictor, predictNothing), scale: t.metadata("scale", 1), offset: t.metadata("offset", 0),
	}
	if compression := t.integer(tagCompression, 1); compression == 1 || compression == 32773 {
		s.predictor = predictNothing
	}
	const toFloats = translate + " -ot Float32"
	switch bands := t.integer(tagBands, 1); {
	case bands != 1:
		t.fail(t.place.Errorf("it has %d bands, and only one can be read", bands).
			Fix("if it holds values and not a picture's colours, pick a band: %s", t.command(translate+" -b 1")))
	case s.format < formatUnsigned || s.format > formatFloat:
		t.fail(t.unsupported("its cells are complex numbers or of no stated type", toFloats))
	case !slices.Contains([]uint64{8, 16, 32, 64}, bits) || s.format == formatFloat && bits < 32:
		t.fail(t.unsupported(fmt.Sprintf("its cells are %d-bit numbers", bits), translate+" -ot Float64"))
	case s.predictor < predictNothing || s.predictor > predictFloats:
		t.fail(t.unsupported(fmt.Sprintf("it uses predictor %d", s.predictor), translate))
	}
	if x, err := strconv.ParseFloat(strings.TrimSpace(t.text(tagNoData)), 64); err == nil {
		s.setMissing(x)
	}
	return s
}

func (s *samples) setMissing(x float64) {
	switch {
	case s.format == formatFloat && s.size == 4:
		// The text is often a rounded form of the largest float32.
		if math.Abs(x) > 3.4028e38 {
			x = math.Copysign(math.MaxFloat32, x)
		}
		x = float64(float32(x))
	case s.format == formatSigned && s.size == 1 && x > math.MaxInt8:
		// Older programs write a signed byte's no-data as if it had no sign.
		x -= 256
	}
	s.missing, s.hasMissing = x, true
}

// metadata returns the band's scale or offset, which GDAL keeps as XML.
func (t *tiff) metadata(role string, absent float64) float64 {
	_, rest, _ := strings.Cut(t.text(tagMetadata), `role="`+role+`"`)
	_, rest, _ = strings.Cut(rest, ">")
	text, _, _ := strings.Cut(rest, "<")
	if x, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
		return x
	}
	return absent
}

func (s *samples) fillAbsent(into []float32) {
	value := narrow(s.offset)
	if s.hasMissing {
		value = noData
	}
	for i := range into {
		into[i] = value
	}
}

// decodeRow may overwrite row, which can be longer than into needs.
func (s *samples) decodeRow(into []float32, row []byte) {
	s.words = slices.Grow(s.words[:0], len(into))[:len(into)]
	if s.predictor == predictFloats {
		s.gatherPlanes(row)
	} else {
		s.gather(row)
	}
	spare := uint(64-8*s.size) & 63
	var before uint64
	for i, word := range s.words {
		if s.predictor == predictIntegers {
			word += before
			before = word
		}
		var x float64
		switch {
		case s.format == formatUnsigned:
			x = float64(word << spare >> spare)
		case s.format == formatSigned:
			x = float64(int64(word<<spare) >> spare)
		case s.size == 4:
			x = float64(math.Float32frombits(uint32(word)))
		default:
			x = math.Float64frombits(word)
		}
		if x == s.missing {
			into[i] = noData
		} else {
			into[i] = narrow(float64(x*s.scale) + s.offset)
		}
	}
}

func (s *samples) gather(row []byte) {
	for i := range s.words {
		switch s.size {
		case 1:
			s.words[i] = uint64(row[i])
		case 2:
			s.words[i] = uint64(s.order.Uint16(row[2*i:]))
		case 4:
			s.words[i] = uint64(s.order.Uint32(row[4*i:]))
		default:
			s.words[i] = s.order.Uint64(row[8*i:])
		}
	}
}

// gatherPlanes undoes the predictor for floats, which stores every value's highest byte, then every value's next,
// and so on, each as its difference from the byte before.
func (s *samples) gatherPlanes(row []byte) {
	for i := 1; i < len(row); i++ {
		row[i] += row[i-1]
	}
	clear(s.words)
	for plane := range slices.Chunk(row, len(row)/s.size) {
		for i := range s.words {
			s.words[i] = s.words[i]<<8 | uint64(plane[i])
		}
	}
}
