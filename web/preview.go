package web

import _ "embed"

var (
	//go:embed atlas.js
	atlas string
	//go:embed picker.js
	picker string
)

// PreviewScript returns MapScript and more: a click on the page's map copies a point or a road's id.
func PreviewScript() string { return join(MapScript(), atlas, picker) }
