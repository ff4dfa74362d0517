// Package scaffold writes the files that a maintainer goes on to edit: starting
// definitions and starting handlers. It never changes a file that exists.
package scaffold

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/emit"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// File is a file to create, by its path from the module's root.
type File struct {
	Path    string
	Content []byte
}

// Kind is a sort of definition that has a folder.
type Kind struct {
	Format *definition.Format
	// starting is a definition that generates as it is, given the name and the title.
	starting string
}

// The kinds of definition.
var (
	Tool     = Kind{definition.ToolFormat, startingTool}
	Prompt   = Kind{definition.PromptFormat, startingPrompt}
	Resource = Kind{definition.ResourceFormat, startingResource}
	Type     = Kind{Format: definition.TypeFormat}
)

// Starting holds the kinds that have a starting definition, by name.
var Starting = map[string]Kind{"tool": Tool, "prompt": Prompt, "resource": Resource}

// The starting texts, which [Undescribed] reports while they are left in.
const (
	toolText     = "Say what the tool does, and when a model should use it."
	promptText   = "Say what the prompt does."
	templateText = "Say what the model should do with {{.topic}}."
	resourceText = "Say what the resource holds."
	argumentText = "Say what this argument means."
	fieldText    = "Say what this field means."
)

var startingTexts = []string{toolText, promptText, templateText, resourceText, argumentText, fieldText}

const startingServer = `name: com.example/%[1]s
title: %[1]q
version: 0.1.0
description: The tools of %.80[1]s.
`

const startingTool = `title: %[2]q
description: ` + toolText + `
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
      description: ` + argumentText + `
      type: string
      maxLength: 200
output:
  type: object
  required: [message]
  properties:
    message:
      description: ` + fieldText + `
      type: string
examples:
  - title: A first call
    arguments: {text: hello}
`

const startingPrompt = `title: %[2]q
description: ` + promptText + `
input:
  type: object
  required: [topic]
  properties:
    topic:
      description: ` + argumentText + `
      type: string
      maxLength: 200
template: |
  ` + templateText + `
`

const startingResource = `title: %[2]q
description: ` + resourceText + `
uri: resource:///%[1]s
mimeType: text/plain
`

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	notInName    = regexp.MustCompile(`[^A-Za-z0-9._-]+`)
)

// Server returns a first server.yaml for a module that has none.
func Server(server *model.Server) File {
	name := notInName.ReplaceAllString(path.Base(majorVersion.ReplaceAllString(server.ImportPath, "")), "-")
	return definitionFile(server, path.Join(definition.Dir, "server.yaml"), definition.ServerFormat, fmt.Appendf(nil, startingServer, name))
}

// Dir is the folder of the kind's definitions.
func (k Kind) Dir() string { return path.Join(definition.Dir, k.Format.Name+"s") }

// Start returns a starting definition.
func (k Kind) Start(server *model.Server, name string) File {
	words := strings.NewReplacer("_", " ", "-", " ").Replace(name)
	return k.File(server, name, fmt.Appendf(nil, k.starting, name, strings.ToUpper(words[:1])+words[1:]))
}

// File places a definition.
func (k Kind) File(server *model.Server, name string, yaml []byte) File {
	return definitionFile(server, path.Join(k.Dir(), name+".yaml"), k.Format, yaml)
}

// definitionFile starts with the line that gives editors completion and checks.
func definitionFile(server *model.Server, name string, format *definition.Format, yaml []byte) File {
	up := strings.Repeat("../", strings.Count(name, "/"))
	header := "# yaml-language-server: $schema=" + up + emit.EditorSchemaPath(server, format) + "\n"
	return File{name, append([]byte(header), yaml...)}
}

// Undescribed reports each starting text that is still in a definition.
func Undescribed(server *model.Server) source.Problems {
	var problems source.Problems
	var visit func(*source.Node)
	visit = func(node *source.Node) {
		for _, field := range node.Members() {
			if slices.Contains(startingTexts, strings.TrimSpace(field.Value.Str())) {
				problems.Add(field.Pos, "this %s is still the starting text; write what a model should read", field.Key)
			}
			visit(field.Value)
		}
		for _, item := range node.Elements() {
			visit(item)
		}
	}
	for _, item := range server.Items() {
		visit(item.Node)
	}
	return problems
}
