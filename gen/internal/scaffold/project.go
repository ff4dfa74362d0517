package scaffold

import (
	"bytes"
	"embed"
	"go/format"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/emit"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
)

var (
	//go:embed templates
	templateFiles embed.FS
	templates     = template.Must(template.ParseFS(templateFiles, "templates/*"))
)

// Program returns main.go and generate.go.
func Program(server *model.Server) []File {
	return []File{goFile(server, ".", "main.go"), goFile(server, ".", "generate.go")}
}

// Example returns a working tool: its definition, handler and test.
func Example(server *model.Server) []File {
	dir := server.Output.Handlers.Dir
	return []File{
		Tool.File(server, "greet", fill(server, "greet.yaml")),
		goFile(server, dir, "handlers.go"), goFile(server, dir, "greet.go"), goFile(server, dir, "greet_test.go"),
	}
}

// ProgramServer is [Server] with the command that starts [Program] on stdio.
func ProgramServer(server *model.Server) File {
	file := Server(server)
	file.Content = append(file.Content, fill(server, "stdio.yaml")...)
	return file
}

// Errors returns an errors.yaml with the codes that a served program's limits answer with.
func Errors(server *model.Server) File {
	return definitionFile(server, path.Join(definition.Dir, "errors.yaml"), definition.ErrorsFormat, fill(server, "errors.yaml"))
}

func goFile(server *model.Server, dir, name string) File {
	content, err := format.Source(fill(server, name)) // It sorts the imports.
	if err != nil {
		panic(err) // The templates are ours, and the names in them have passed lint.
	}
	return File{path.Join(dir, name), content}
}

// A goImport is the name by which a template knows a package, and the line that imports it.
type goImport struct{ Name, Line string }

// takenNames mean something else in the Go templates.
var takenNames = strings.Fields("context dispatch docs embed err generated h handlers in options out serve session t testing tools")

// importOf imports a package under its usual name if its own is taken.
func importOf(server *model.Server, p definition.Package, usual string) goImport {
	line, output := strconv.Quote(server.PathOf(p)), server.Output
	if p.Name != usual && (slices.Contains(takenNames, p.Name) || output.Generated.Name == output.Handlers.Name) {
		return goImport{usual, usual + " " + line}
	}
	return goImport{p.Name, line}
}

func fill(server *model.Server, name string) []byte {
	var out bytes.Buffer
	generated, handlers := importOf(server, server.Output.Generated, "generated"), importOf(server, server.Output.Handlers, "handlers")
	err := templates.ExecuteTemplate(&out, name+".tmpl", struct {
		*model.Server
		Framework, Command  string
		Generated, Handlers goImport
	}{server, path.Dir(emit.DispatchPath), path.Base(majorVersion.ReplaceAllString(server.ImportPath, "")), generated, handlers})
	if err != nil {
		panic(err)
	}
	return out.Bytes()
}
