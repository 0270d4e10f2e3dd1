// Package raster reads grids of numbers that lie on the earth: GeoTIFFs and ESRI ASCII grids.
package raster

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/crs"
	"github.com/clearway-sim/clearway/internal/scenario"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// MaxCells bounds a grid. It is 80 km by 80 km in cells of 5 m, and takes 1 GB to read.
const MaxCells = 256_000_000

const (
	maxFileBytes = 8 << 30
	maxPrjBytes  = 1 << 20
)

// Grid is one band of a raster.
type Grid struct {
	Frame
	// Values runs along each row in the file's order. No-data is NaN.
	Values []float32
}

// Read reads a raster of either format, whatever its name.
func Read(file scenario.File) (*Grid, error) {
	f, err := usertext.Open(file.Path, file.Place)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	s := &source{io.NewSectionReader(f, 0, info.Size()), fault.Place{File: file.Path}, MaxCells}
	grid, keys, err := s.decode()
	if err != nil {
		return nil, err
	}
	if grid.System, err = s.system(file, keys, &grid.Frame); err != nil {
		return nil, err
	}
	if _, onEarth := grid.Bounds(); !onEarth {
		return nil, s.place.Errorf("its corner at %.0f, %.0f is not on the earth in %s", grid.X0, grid.Y0,
			grid.System.Name()).Fix("name its true coordinate system: %s", s.command(assignSystem))
	}
	return grid, nil
}

// source is a file that is being read.
type source struct {
	*io.SectionReader
	place    fault.Place
	maxCells int
}

// The commands that make a readable GeoTIFF of a file.
const (
	translate    = "gdal_translate -co COMPRESS=DEFLATE"
	warp         = "gdalwarp -t_srs EPSG:4326"
	assignSystem = "gdal_translate -a_srs EPSG:CODE"
	clip         = "gdalwarp -te_srs EPSG:4326 -te WEST SOUTH EAST NORTH"
)

func (s *source) command(start string) string {
	return fmt.Sprintf(`%s "%s" converted.tif`, start, s.place.File)
}

func (s *source) unsupported(what, command string) error {
	return s.place.Errorf("%s, which is not supported", what).Fix("convert it: %s", s.command(command))
}

func (s *source) damaged(format string, args ...any) error {
	return s.place.Errorf("the file is damaged or cut short: "+format, args...).Fix("download or export it again")
}

// decode returns a grid with no System yet, and the file's own GeoTIFF keys if it has any.
func (s *source) decode() (*Grid, *geoKeys, error) {
	if s.Size() > maxFileBytes {
		return nil, nil, s.place.Errorf("the file is over the limit of 8 GB").Fix("cut out the town: %s", s.command(clip))
	}
	head := make([]byte, 512)
	n, err := s.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	switch head = head[:n]; {
	case n == 0:
		return nil, nil, s.damaged("it is empty")
	case isTIFF(head):
		return s.decodeTIFF()
	case isASCIIGrid(head):
		grid, err := s.decodeASCII()
		return grid, nil, err
	}
	return nil, nil, s.refuseFormat(head)
}

func (s *source) refuseFormat(head []byte) error {
	for _, format := range [][3]string{
		{"PK\x03\x04", "a zip archive", "unpack it and name the raster inside"},
		{"\x1f\x8b", "compressed with gzip", "unpack it"},
		{"version https://git-lfs", "a Git LFS pointer, not the raster itself", "fetch it with git lfs pull"},
		{"{", "JSON, not a raster", "give shapes as a hazard's area or perimeters"},
		{"\x00\x00\x27\x0a", "a Shapefile, not a raster", "give shapes as a hazard's area or perimeters"},
		{"CDF", "NetCDF"}, {"\x89HDF", "HDF5 or NetCDF-4"}, {"GRIB", "GRIB"}, {"EHFA_HEADER", "an Erdas Imagine image"},
		{"\x89PNG", "a PNG image"}, {"\xff\xd8\xff", "a JPEG image"}, {"\x00\x00\x00\x0cjP", "a JPEG 2000 image"},
		{"SQLite format 3", "a GeoPackage"}, {"<VRTDataset", "a GDAL virtual raster"}, {"DSAA", "a Surfer grid"},
		{"north:", "a GRASS ASCII grid"},
	} {
		switch magic, name, cure := format[0], format[1], format[2]; {
		case !bytes.HasPrefix(head, []byte(magic)):
		case cure != "":
			return s.place.Errorf("the file is %s", name).Fix("%s", cure)
		default:
			return s.unsupported("the file is "+name, translate)
		}
	}
	return s.place.Errorf("the file is neither a GeoTIFF nor an ESRI ASCII grid").
		Fix("if it is a raster, convert it: %s", s.command(translate))
}

func (s *source) checkSize(cols, rows uint64) error {
	switch limit := uint64(s.maxCells); {
	case cols == 0 || rows == 0:
		return s.damaged("it has no cells")
	case cols > limit || rows > limit || cols*rows > limit:
		return s.place.Errorf("its %d by %d cells are over the limit of %d million", cols, rows, limit/1e6).
			Fix("cut out the town: %s", s.command(clip))
	}
	return nil
}

// system prefers the file's keys, then its .prj. The scenario's crs stands in for one that is absent or unreadable.
func (s *source) system(file scenario.File, keys *geoKeys, frame *Frame) (*crs.System, error) {
	system, err := ownSystem(file.Path, keys)
	switch {
	case system != nil && err == nil:
		return system, nil
	case file.CRS != "":
		if system, err = crs.Parse(file.CRS); err != nil {
			return nil, file.Place.Errorf("%v", err).
				Fix("convert the file: %s", s.command(fmt.Sprintf(`%s -s_srs "%s"`, warp, file.CRS)))
		}
		return system, nil
	case err != nil:
		return nil, s.place.Errorf("%v", err).Fix("convert it: %s", s.command(warp))
	case frame.looksLikeDegrees():
		return crs.WGS84(), nil
	}
	return nil, s.place.Errorf("it names no coordinate system, and its corner at %.0f, %.0f with cells of %g is not "+
		"in degrees", frame.X0, frame.Y0, frame.XPerCol).Fix(`put its .prj beside it, or add crs: "EPSG:CODE" beside file:`)
}

// ownSystem returns nothing if the file names none.
func ownSystem(path string, keys *geoKeys) (*crs.System, error) {
	if keys != nil && keys.nameSystem() {
		return crs.FromGeoKeys(keys.shorts, keys.doubles, keys.citation)
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	for _, name := range []string{stem + ".prj", stem + ".PRJ"} {
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
			continue
		} else if info.Size() > maxPrjBytes {
			return nil, errors.New("its .prj is over the limit of 1 MB")
		}
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return crs.FromWKT(string(usertext.Decode(text)))
	}
	return nil, nil
}
