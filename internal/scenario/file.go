package scenario

import (
	"path/filepath"
	"strings"
)

func (f *File) keys() section {
	return section{
		{"file", "the file's path, from the scenario's folder", required{custom(f.readPath)}},
		{"columns", "the file's own name for each field", custom(f.readColumns)},
		{"crs", "the coordinate system of a file that names none, such as EPSG:32613", custom(f.readCRS)},
		{"layer", "the layer, sheet or folder to read from a file that has several", text{&f.Layer}},
	}
}

// read takes a path, or {file: path, ...}.
func (f *File) read(v value) {
	if v.shape == mapping {
		f.keys().read(v)
	} else {
		f.readPath(v)
	}
}

func (f *File) readPath(v value) {
	var path string
	if v.shape != scalar {
		v.expected("a file's path", "data/name.ext")
		return
	}
	if !v.try(text{&path}) {
		return
	}
	if strings.Contains(path, "://") {
		v.fail(v.describe()+" is an address, not a file", "download it and give its path")
		return
	}
	// A scenario written on Windows should run elsewhere. Accents stay as typed, as the file system has them.
	path = filepath.FromSlash(strings.ReplaceAll(v.text, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(v.doc.path), path)
	}
	f.Path, f.Place = path, v.place()
}

// readCRS takes a bare number for an EPSG code. The file's reader knows which systems are supported.
func (f *File) readCRS(v value) {
	if v.try(text{&f.CRS}) && strings.Trim(f.CRS, "0123456789") == "" {
		f.CRS = "EPSG:" + f.CRS
	}
}

func (f *File) readColumns(v value) {
	if v.shape != mapping {
		v.expected("pairs of our name and the file's", "{lon: OriginLon, lat: OriginLat}")
		return
	}
	f.Columns = map[string]string{}
	for _, child := range v.children {
		var theirs string
		text{&theirs}.read(v.at(child.key, child))
		f.Columns[child.key] = theirs
	}
}
