package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"
)

type file struct {
	name string
	data []byte
	mode fs.FileMode
}

// packedAt is the time of every file, so that one commit always gives the same archives.
var packedAt = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// documents returns the files of the repository that go into every archive.
func documents(repository fs.FS) ([]file, error) {
	var files []file
	roots := []string{"LICENSE", "README.md", "docs", "examples/mods", "schema", "internal/server/openapi.yaml"}
	for _, root := range roots {
		err := fs.WalkDir(repository, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Ext(name) == ".go" || strings.HasPrefix(entry.Name(), ".") {
				return err
			}
			data, err := fs.ReadFile(repository, name)
			files = append(files, file{name, data, 0o644})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func tarred(folder string, files []file) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, f := range files {
		header := tar.Header{Name: path.Join(folder, f.name), Size: int64(len(f.data))}
		header.Mode, header.ModTime = int64(f.mode), packedAt
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func zipped(folder string, files []file) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files {
		header := zip.FileHeader{Name: path.Join(folder, f.name), Method: zip.Deflate, Modified: packedAt}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(&header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
