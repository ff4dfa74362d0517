package load

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

var (
	httpLine      = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE) +((?:/(?:[A-Za-z0-9_~-][A-Za-z0-9._~-]*|\{[A-Za-z_][A-Za-z0-9_]*\}))+)(?: +(20[0-2]))?$`)
	pathParameter = regexp.MustCompile(`\{(\w+)\}`)
	frontMatter   = regexp.MustCompile(`(?s)^\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n+|$)`)
)

// Tool loads a definition that is in no file yet, and refers to none, as a tool of server.
func Tool(server *model.Server, name string, written *source.Node) (*model.Tool, source.Problems) {
	l := &loader{server: server}
	l.schemas = newResolver(nil, &l.problems)
	tool := l.loadTool(&file{path: written.Pos.File, name: name, root: written})
	return tool, l.problems
}

func (l *loader) loadTool(f *file) *model.Tool {
	var written definition.Tool
	l.decode(f, definition.ToolFormat, &written)
	tool := &model.Tool{
		Item:  model.Item{Origin: f.origin(), Common: written.Common, Name: f.name, Title: written.Title, Description: written.Description},
		Input: l.loadInput(f),
		Route: l.loadRoute(f, written.HTTP),
	}
	if written.Auth != definition.NoAuth {
		tool.Auth = written.Auth
	}
	if written.Annotations != nil {
		tool.Annotations = *written.Annotations
	}
	if output := f.root.Get("output"); output != nil {
		tool.Output = l.schemas.view(l.schemas.root(f, output))
	}
	codes := append([]string{string(dispatch.CodeInvalidRequest), string(dispatch.CodeUnexpected)}, written.Errors...)
	if tool.Auth != "" {
		codes = append(codes, string(dispatch.CodeAuthenticationRequired))
	}
	tool.Errors = slices.DeleteFunc(slices.Clone(l.server.Errors), func(e *model.Error) bool { return !slices.Contains(codes, e.Code) })
	for _, example := range f.root.Get("examples").Elements() {
		tool.Examples = append(tool.Examples, &model.Example{
			Pos: example.Pos, Title: example.Get("title").Str(), Arguments: example.Get("arguments"), Result: example.Get("result"),
		})
	}
	return tool
}

// loadInput supplies the type and properties that clients insist on, even without arguments.
func (l *loader) loadInput(f *file) *model.Schema {
	input := source.NewObject(source.Start(f.path))
	if written := f.root.Get("input"); written.Is(source.Object) {
		input = l.schemas.root(f, written)
	} else if written.Is(source.Bool) {
		l.problems.Add(written.Pos, "an input must have type object")
	}
	if kind := input.Get("type"); kind == nil || kind.Str() != "object" {
		if kind != nil {
			l.problems.Add(input.PosOf("type"), "an input must have type object")
		}
		input = l.schemas.extend(input, "type", source.NewString(input.Pos, "object"))
	}
	if input.Get("properties") == nil {
		input = l.schemas.extend(input, "properties", source.NewObject(input.Pos))
	}
	return l.schemas.view(input)
}

func (l *loader) loadRoute(f *file, line string) *model.Route {
	if line == "" {
		return nil
	}
	pos, match := f.root.PosOf("http"), httpLine.FindStringSubmatch(strings.TrimSpace(line))
	if match == nil {
		l.problems.Add(pos, `%s is not a route such as "GET /api/notes/{id}" or "POST /api/notes 201"`, validate.Quote(line))
		return nil
	}
	route := &model.Route{Pos: pos, Method: match[1], Path: match[2], Status: http.StatusOK}
	if status, err := strconv.Atoi(match[3]); err == nil {
		route.Status = status
	}
	for _, parameter := range pathParameter.FindAllStringSubmatch(route.Path, -1) {
		route.Parameters = append(route.Parameters, parameter[1])
	}
	return route
}

func (l *loader) loadPrompt(f *file) *model.Prompt {
	var written definition.Prompt
	l.decode(f, definition.PromptFormat, &written)
	return &model.Prompt{
		Item:     model.Item{Origin: f.origin(), Common: written.Common, Name: f.name, Title: written.Title, Description: written.Description},
		Input:    l.loadInput(f),
		Template: written.Template,
	}
}

func (l *loader) loadResource(f *file) *model.Resource {
	var written definition.Resource
	l.decode(f, definition.ResourceFormat, &written)
	resource := &model.Resource{
		Item: model.Item{Origin: f.origin(), Common: written.Common, Name: f.name, Title: written.Title, Description: written.Description},
		URI:  written.URI, MIMEType: written.MIMEType,
	}
	if content := f.root.Get("content"); content.Is(source.String) {
		resource.Static, resource.Text = true, content.Text
	} else if content != nil {
		resource.Static, resource.Text = true, string(content.IndentedJSON())
	}
	return resource
}

func (l *loader) parseSkill(f *file, text string) {
	match := frontMatter.FindStringSubmatchIndex(text)
	if match == nil {
		l.problems.Add(source.Start(f.path), "a skill starts with front matter between two lines of ---")
		return
	}
	linesBefore := strings.Count(text[:match[2]], "\n")
	f.root = source.ParseYAML(f.path, strings.Repeat("\n", linesBefore)+text[match[2]:match[3]], &l.problems)
	f.body, f.bodyLine = text[match[1]:], 1+strings.Count(text[:match[1]], "\n")
}

func (l *loader) loadSkill(f *file) *model.Skill {
	var written definition.Skill
	l.decode(f, definition.SkillFormat, &written)
	if written.Name != "" && written.Name != f.name {
		l.problems.Add(f.root.PosOf("name"), "a skill's name is its file's, %s", validate.Quote(f.name))
	}
	return &model.Skill{
		Origin: f.origin(), Name: f.name, Description: written.Description,
		Body: f.body, BodyPos: source.Pos{File: f.path, Line: f.bodyLine, Col: 1},
	}
}
