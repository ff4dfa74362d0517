// Package assets holds the stylesheet, the icon and the scripts that the pages and the docs site share.
package assets

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Path is the folder of the site that the files are served from.
const Path = "/assets/"

// ContentSecurityPolicy lets a page load these files and nothing else: no inline script or style, and no other host.
const ContentSecurityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Files holds style.css, favicon.svg and the scripts.
//
//go:embed style.css favicon.svg script.js second-click.js refresh.js
var Files embed.FS

// Serve answers a request for a file under [Path]. The names never change, so browsers revalidate by ETag.
func Serve(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, Path)
	content, err := Files.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=300")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
