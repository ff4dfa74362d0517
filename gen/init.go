package main

import (
	"fmt"
	"io/fs"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/scaffold"

	// With this import, whatever go.mod needs to run the generator is all that it needs to build the new server.
	"github.com/devglobe-mcp/devglobe/gen/serve"
)

// initialize makes the project a server that runs. One that has no definitions yet gets a first tool.
func (p *project) initialize() error {
	server := p.load()
	files := scaffold.Program(server)
	if len(server.Items()) == 0 {
		files = append(files, scaffold.Example(server)...)
		if p.definitionFile(definition.Dir, "errors") == "" {
			files = append(files, scaffold.Errors(server))
		}
	}
	if p.definitionFile(definition.Dir, "server") == "" {
		files = append(files, scaffold.ProgramServer(server))
	}
	for _, file := range files {
		if _, err := fs.Stat(p.files, file.Path); err == nil {
			return fmt.Errorf("%s exists already, so nothing was written; move it away, or start in another folder", file.Path)
		}
	}
	for _, file := range files {
		if err := p.create(file); err != nil {
			return err
		}
	}
	if err := p.generate(); err != nil {
		return err
	}
	p.say("\n\"go run .\" serves http://%s/mcp, and \"go tool gen new tool NAME\" adds a tool", serve.DefaultAddress)
	return nil
}
