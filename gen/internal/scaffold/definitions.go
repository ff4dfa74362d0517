// Package scaffold writes the files that a maintainer goes on to edit: starting
// definitions and starting handlers. It never changes a file that exists.
package scaffold

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/emit"
)

// File is a file to create, by its path from the module's root.
type File struct {
	Path    string
	Content []byte
}

const startingServer = `name: com.example/%[1]s
title: %[1]q
version: 0.1.0
description: Say in one sentence what this server does.
`

const startingTool = `title: %[2]q
description: Say what the tool does, and when a model should use it.
auth: none
annotations:
  readOnlyHint: false
errors: [invalid_request]
http: POST /api/%[1]s
input:
  type: object
  required: [text]
  properties:
    text:
      description: Say what this argument means.
      type: string
      maxLength: 200
output:
  type: object
  required: [message]
  properties:
    message:
      description: Say what this field means.
      type: string
examples:
  - title: A first call
    arguments: {text: hello}
`

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	notInName    = regexp.MustCompile(`[^A-Za-z0-9._-]+`)
)

// Server returns a first server.yaml for the module at importPath.
func Server(importPath string) File {
	name := notInName.ReplaceAllString(path.Base(majorVersion.ReplaceAllString(importPath, "")), "-")
	return definitionFile("server.yaml", definition.ServerFormat, fmt.Appendf(nil, startingServer, name))
}

// Tool returns a starting definition, which generates as it is.
func Tool(name string) File {
	words := strings.NewReplacer("_", " ", "-", " ").Replace(name)
	return ToolFile(name, fmt.Appendf(nil, startingTool, name, strings.ToUpper(words[:1])+words[1:]))
}

// ToolFile places a tool's definition.
func ToolFile(name string, yaml []byte) File {
	return definitionFile("tools/"+name+".yaml", definition.ToolFormat, yaml)
}

// definitionFile starts with the line that gives editors completion and checks.
func definitionFile(name string, format *definition.Format, yaml []byte) File {
	up := strings.Repeat("../", strings.Count(name, "/")+1)
	header := "# yaml-language-server: $schema=" + up + emit.EditorSchemaPath(format) + "\n"
	return File{path.Join(definition.Dir, name), append([]byte(header), yaml...)}
}
