// Package generate joins the generator's stages. Generation is a pure function
// from definitions to files; writing and checking both start from its result.
package generate

import (
	"io/fs"
	"maps"

	"github.com/devglobe-mcp/devglobe/gen/internal/emit"
	"github.com/devglobe-mcp/devglobe/gen/internal/lint"
	"github.com/devglobe-mcp/devglobe/gen/internal/load"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/publish"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// Files maps a path, with slashes and from the module's root, to its content.
type Files = map[string][]byte

// emitters print a model that has passed lint. An error may be source.Problems.
var emitters = []func(*model.Server) (Files, error){
	emit.Go,
	emit.EditorSchemas,
	publish.Files,
}

// Analyze loads the definitions in root, a module's top folder, and lints them.
func Analyze(root fs.FS, importPath string) (*model.Server, source.Problems) {
	server, problems := load.Load(root)
	server.ImportPath = importPath
	for _, finding := range lint.Check(server) {
		problems = append(problems, finding.Problem)
	}
	return server, append(problems, publish.CheckSkills(server)...)
}

// Generate returns the model and every generated file, or else all the problems as one error.
// Go imports root as importPath.
func Generate(root fs.FS, importPath string) (*model.Server, Files, error) {
	server, problems := Analyze(root, importPath)
	if err := problems.Err(); err != nil {
		return nil, nil, err
	}
	files := Files{}
	for _, emitter := range emitters {
		emitted, err := emitter(server)
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(files, emitted)
	}
	addManifests(server, files)
	return server, files, nil
}
