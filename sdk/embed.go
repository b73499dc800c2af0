// Package sdk holds the browser SDK, bundled by scripts/build.sh.
package sdk

import (
	"embed"
	"io/fs"
)

//go:embed dist
var bundle embed.FS

// Dist returns the classic script, the ES module and its type declarations.
func Dist() fs.FS {
	dist, _ := fs.Sub(bundle, "dist")
	return dist
}
