// Package docs embeds the hand-written manual, so that the server can serve it.
package docs

import "embed"

// Files holds this folder: the pages and their pictures.
//
//go:embed *
var Files embed.FS
