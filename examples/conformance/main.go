// Command conformance is a generated server that passes the official MCP conformance suite.
package main

import (
	"embed"

	"github.com/devglobe-mcp/devglobe/examples/conformance/generated"
	"github.com/devglobe-mcp/devglobe/examples/conformance/generated/docs"
	"github.com/devglobe-mcp/devglobe/examples/conformance/handlers"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/gen/serve"
)

//go:generate go tool gen

var (
	//go:embed wellknown/files
	discovery embed.FS
	//go:embed schemas/files/pixel.png
	pixel []byte
	//go:embed schemas/files/silence.wav
	silence []byte
)

func main() {
	serve.Main(serve.Program{Discovery: discovery, Docs: docs.Files, New: func(options dispatch.Options) (*dispatch.Dispatcher, error) {
		options.ValidateResults = true
		return generated.New(&handlers.Handlers{PNG: pixel, WAV: silence}, options)
	}})
}
