// Package docs embeds the generator's manual, so that a server can publish it.
package docs

import "embed"

// Files holds the pages.
//
//go:embed *.md
var Files embed.FS
