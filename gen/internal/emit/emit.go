// Package emit prints the generated Go package, the tool listing that it
// embeds, and the schemas that editors check definitions with.
package emit

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

const (
	// Dir is the generated package's folder, from the module's root.
	Dir = "generated"

	// Header is the first line of every generated Go file.
	Header = "// Code generated from schemas/ by the MCP generator. DO NOT EDIT."

	// DispatchPath is the import path of the library that generated code calls.
	DispatchPath = "github.com/devglobe-mcp/devglobe/gen/dispatch"

	mcpPath     = "github.com/modelcontextprotocol/go-sdk/mcp"
	listingFile = "tools.json"
)

// Go returns the generated package's files, by path from the module's root.
func Go(server *model.Server) (map[string][]byte, error) {
	plan := gocode.Plan(server)
	sources := map[string]*jen.File{
		"server.go":   serverFile(plan),
		"errors.go":   errorsFile(plan),
		"handlers.go": handlersFile(plan),
		"register.go": registerFile(plan),
		"client.go":   clientFile(plan),
	}
	if len(plan.Shared.Types)+len(plan.Shared.Constants) > 0 {
		sources["types.go"] = groupFile(plan.Shared)
	}
	for _, tool := range plan.Tools {
		sources[toolFileName(tool.Name)] = groupFile(tool.Group)
	}
	files := map[string][]byte{path.Join(Dir, listingFile): listing(server)}
	for name, file := range sources {
		content, err := Render(file)
		if err != nil {
			return nil, fmt.Errorf("print %s: %w", name, err)
		}
		files[path.Join(Dir, name)] = content
	}
	return files, nil
}

var (
	importBlock = regexp.MustCompile(`\A(?://.*\n|\n)*package \w+\n\nimport \(\n([^)]*)\)`)
	hostImport  = regexp.MustCompile(`(?m)^[^"\n]*"[^/"]*\..*\n`)
)

// Render prints a file with the standard library's imports apart from the others, which jennifer mixes.
func Render(file *jen.File) ([]byte, error) {
	var out bytes.Buffer
	if err := file.Render(&out); err != nil {
		return nil, err
	}
	code := out.String()
	if block := importBlock.FindStringSubmatch(code); block != nil {
		standard, others := hostImport.ReplaceAllString(block[1], ""), strings.Join(hostImport.FindAllString(block[1], -1), "")
		if standard != "" && others != "" {
			code = strings.Replace(code, block[1], standard+"\n"+others, 1)
		}
	}
	return []byte(code), nil
}

// toolFileName has a start and an end of its own, because the go command skips
// _x.go, x_test.go and x_windows.go; and it reads only up to the first dot.
func toolFileName(tool string) string {
	return "tool_" + strings.ReplaceAll(tool, ".", "+") + "_types.go"
}

// EditorSchemas returns a JSON Schema for each kind of definition file.
func EditorSchemas(*model.Server) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, format := range definition.EditorFormats {
		files[EditorSchemaPath(format)] = format.JSON()
	}
	return files, nil
}

// EditorSchemaPath is where EditorSchemas puts a format.
func EditorSchemaPath(format *definition.Format) string {
	return path.Join(Dir, "editor", format.Name+".schema.json")
}

func listing(server *model.Server) []byte {
	tools := source.NewList(server.Pos)
	for _, tool := range server.Tools {
		tools.Items = append(tools.Items, tool.Listing())
	}
	return append(source.NewObject(server.Pos).With("tools", tools).IndentedJSON(), '\n')
}

func newFile() *jen.File {
	file := jen.NewFile(Dir)
	file.HeaderComment(Header)
	file.ImportNames(map[string]string{DispatchPath: "dispatch", mcpPath: "mcp"})
	return file
}

func dispatch(name string) *jen.Statement { return jen.Qual(DispatchPath, name) }

// declare adds a declaration under its comment, with a blank line after it.
func declare(file *jen.File, doc string, declaration jen.Code) {
	file.Add(Comment(doc)).Add(declaration).Line()
}
