// Package wellknown holds the server's generated discovery files: its cards, catalogues, skills and OpenAPI description.
package wellknown

import (
	"embed"
	"io/fs"

	"github.com/devglobe-mcp/devglobe/gen/discovery"
)

//go:embed files
var generated embed.FS

// New returns the files, and the handler that serves them, for a server at siteURL.
func New(siteURL string) (*discovery.Set, error) {
	addresses, err := discovery.ServedAt(siteURL)
	if err != nil {
		return nil, err
	}
	return At(addresses)
}

// At is [New] for files that may be hosted apart from the server.
func At(addresses discovery.Addresses) (*discovery.Set, error) {
	files, err := fs.Sub(generated, "files")
	if err != nil {
		return nil, err
	}
	return discovery.Load(files, addresses)
}
