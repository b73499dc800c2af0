// Package apps holds the built-in page, bundled by scripts/build.sh.
package apps

import (
	"embed"
	"io/fs"
)

//go:embed dist
var bundle embed.FS

// Dist returns index.html and its assets.
func Dist() fs.FS {
	dist, _ := fs.Sub(bundle, "dist")
	return dist
}
