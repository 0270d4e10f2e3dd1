// Package kml reads the placemarks of KML files.
package kml

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/geodata/codepage"
	"github.com/clearway-sim/clearway/internal/geodata/shape"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

const maxDepth = 200

// Options say which placemarks to read, and what else is at hand.
type Options struct {
	// Folder keeps only the placemarks within a folder of that name, if it is not empty.
	Folder string
	// Packed lists the files that the documents may link to without anything being missed.
	Packed []string
}

// element is an open tag, and the name that a child has given it.
type element struct{ tag, name string }

type reader struct {
	Options
	path       string
	set        shape.Set
	open       []element
	folders    []string
	placemarks int
	// unread describes the links and images, which may be all that a file has.
	unread []string
}

// Read reads the documents of one KML or KMZ file. The path is for messages.
func Read(path string, documents [][]byte, options Options) (*shape.Set, error) {
	r := &reader{Options: options, path: path, set: shape.Set{CRSName: "EPSG:4326"}}
	for _, data := range documents {
		if err := r.document(data); err != nil {
			return nil, err
		}
	}
	if r.Folder != "" && len(r.set.Records) == 0 {
		if _, err := shape.Choose(path, r.folders, r.Folder); err != nil {
			return nil, err
		}
	}
	if len(r.unread) > 0 {
		if r.placemarks == 0 {
			return nil, fault.Place{File: path}.Errorf("the file has no placemarks, only %s", r.unread[0]).
				Fix("export the shapes themselves, without a network link")
		}
		r.set.Warnings.Add("kml-unread", len(r.unread), "Links and images in %s are not read, first %s.",
			filepath.Base(path), r.unread[0])
	}
	return &r.set, nil
}

var declaredEncoding = pattern(`^<\?xml[^>]*encoding=["']([^"']+)`)

func toUTF8(data []byte) []byte {
	if match := declaredEncoding().FindSubmatch(data); match != nil && usertext.Fold(string(match[1])) != "utf8" {
		if found, ok := codepage.Find(string(match[1])); ok {
			if decoded, err := found.NewDecoder().Bytes(data); err == nil {
				return decoded
			}
		}
	}
	return usertext.Decode(data)
}

func (r *reader) document(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(toUTF8(data)))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity // Typed files have bare ampersands.
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		switch t := token.(type) {
		case xml.StartElement:
			err = r.start(decoder, t)
		case xml.EndElement:
			r.open = r.open[:max(0, len(r.open)-1)]
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case fault.IsInput(err):
			return err
		case err != nil:
			line, _ := decoder.InputPos()
			return fault.Place{File: r.path, Line: line}.Errorf("the KML is damaged or cut short (%v)", err).
				Fix("mend it there, or export the file again")
		}
	}
}

func (r *reader) start(decoder *xml.Decoder, start xml.StartElement) error {
	switch tag := start.Name.Local; {
	case tag == "Placemark":
		var p placemark
		if err := decoder.DecodeElement(&p, &start); err != nil {
			return err
		}
		return r.add(&p)
	case tag == "name" && len(r.open) > 0 && r.open[len(r.open)-1].tag == "Folder":
		folder := &r.open[len(r.open)-1]
		err := decoder.DecodeElement(&folder.name, &start)
		folder.name = strings.TrimSpace(folder.name)
		r.folders = append(r.folders, folder.name)
		return err
	case tag == "NetworkLink":
		var link struct {
			Href    string `xml:"Link>href"`
			OldHref string `xml:"Url>href"`
		}
		err := decoder.DecodeElement(&link, &start)
		if target := strings.TrimSpace(cmp.Or(link.Href, link.OldHref)); !slices.Contains(r.Packed, target) {
			r.unread = append(r.unread, "a link to "+usertext.Quote(target))
		}
		return err
	case tag == "GroundOverlay":
		r.unread = append(r.unread, "an image laid on the ground")
	case len(r.open) == maxDepth:
		return errors.New("its tags are nested too deeply")
	}
	r.open = append(r.open, element{tag: start.Name.Local})
	return nil
}

func (r *reader) add(p *placemark) error {
	r.placemarks++
	folder, wanted := "", r.Folder == ""
	for _, e := range r.open {
		folder = cmp.Or(e.name, folder)
		wanted = wanted || strings.EqualFold(usertext.Compose(e.name), usertext.Compose(r.Folder))
	}
	if !wanted {
		return nil
	}
	record := shape.Record{Place: shape.FeaturePlace(r.path, r.placemarks)}
	if err := p.addTo(&record.Shape, 0); err != nil {
		return record.Place.Errorf("%v", err).Fix("redraw it, or export the file again")
	}
	put := func(field, value string) { r.set.Put(&record, strings.TrimSpace(field), strings.TrimSpace(value)) }
	if folder != "" {
		put("folder", folder)
	}
	p.fields(put)
	return r.set.Add(record)
}
