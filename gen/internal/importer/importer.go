// Package importer turns tools as other MCP servers list them into definitions.
package importer

import (
	"reflect"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
	"github.com/devglobe-mcp/devglobe/gen/internal/lint"
	"github.com/devglobe-mcp/devglobe/gen/internal/load"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// File is JSON that holds a tool, a list of tools, or a tools/list reply.
type File struct {
	Name string
	Data []byte
}

// Tool is the definition of an imported tool.
type Tool struct {
	Name       string
	Definition *source.Node
	Waived     []string        // The lint rules that it had to waive.
	Notes      source.Problems // Where the definition departs from the original.
	IsKnown    bool            // The server has the same tool already.

	pos      source.Pos
	loaded   *model.Tool
	problems source.Problems
}

// Import converts every tool that it can into a definition that server would
// accept. Each of the others has a problem at its place in the files.
func Import(server *model.Server, files []File) ([]*Tool, source.Problems) {
	var tools []*Tool
	var problems source.Problems
	for _, file := range files {
		for _, listed := range listedTools(file, &problems) {
			tools = append(tools, newTool(server, listed))
		}
	}
	// Lint sees old and new tools together, since their Go names can collide.
	joined := *server
	joined.Tools = slices.Clone(server.Tools)
	for _, tool := range tools {
		if len(tool.problems) == 0 && !tool.hasNamesake(joined.Tools) {
			joined.Tools = append(joined.Tools, tool.loaded)
		}
	}
	findings := lint.Check(&joined)
	for _, tool := range tools {
		if len(tool.problems) == 0 {
			tool.waive(findings)
		}
		problems = append(problems, tool.problems...)
	}
	return slices.DeleteFunc(tools, func(tool *Tool) bool { return len(tool.problems) > 0 }), problems
}

func listedTools(file File, problems *source.Problems) []*source.Node {
	text, ok := source.Text(file.Name, file.Data, problems)
	if !ok {
		return nil
	}
	root := source.ParseJSON(file.Name, text, problems)
	for _, list := range []*source.Node{root, root.Get("tools"), root.Get("result", "tools")} {
		if list.Is(source.List) && len(list.Items) > 0 {
			return list.Items
		}
	}
	if root.Get("name") != nil {
		return []*source.Node{root}
	}
	if root != nil {
		problems.Add(root.Pos, "there is no tool here; expected one with a name and an inputSchema, a list of them, or a tools/list reply")
	}
	return nil
}

func newTool(server *model.Server, listed *source.Node) *Tool {
	tool := &Tool{Name: listed.Get("name").Str(), pos: listed.PosOf("name")}
	if !load.IsName(tool.Name) {
		tool.problems.Add(tool.pos, "a tool's name must be %s, and %s is not", load.NameRule, validate.Quote(tool.Name))
		return tool
	}
	if tool.Definition = tool.convert(listed); len(tool.problems) > 0 {
		return tool
	}
	if tool.loaded, tool.problems = load.Tool(server, tool.Name, tool.Definition); len(tool.problems) == 0 {
		tool.dropMisfits(server)
	}
	return tool
}

// dropMisfits leaves out the defaults and examples that fail their own schema.
func (t *Tool) dropMisfits(server *model.Server) {
	notes := len(t.Notes)
	for _, finding := range lint.Check(&model.Server{Tools: []*model.Tool{t.loaded}}) {
		if finding.Rule != lint.DefaultRule && finding.Rule != lint.ExampleRule {
			continue
		}
		t.Notes.Add(finding.Pos, "left out, as %s", finding.Message)
		for _, key := range []string{"input", "output"} {
			if schema := t.Definition.Get(key); schema != nil {
				t.Definition = t.Definition.With(key, withoutKeywordAt(schema, finding.Pos))
			}
		}
	}
	if len(t.Notes) > notes {
		t.loaded, t.problems = load.Tool(server, t.Name, t.Definition)
	}
}

// waive answers lint with waivers, because following its advice would change what the tool means.
func (t *Tool) waive(findings []lint.Finding) {
	for _, finding := range findings {
		switch {
		case finding.Owner != &t.loaded.Item:
		case finding.Waivable:
			t.Waived = append(t.Waived, finding.Rule)
		default:
			t.problems = append(t.problems, finding.Problem)
		}
	}
	if t.Waived = slices.Compact(t.Waived); len(t.Waived) > 0 {
		t.Definition = t.Definition.With("waive", stringList(t.pos, t.Waived))
	}
}

func withoutKeywordAt(schema *source.Node, pos source.Pos) *source.Node {
	if schema.Is(source.Object) {
		schema = schema.Filter(func(key string) bool { return key != "default" && key != "examples" || schema.PosOf(key) != pos })
	}
	return model.MapSubschemas(schema, func(_ string, inner *source.Node) *source.Node { return withoutKeywordAt(inner, pos) })
}

// hasNamesake makes importing safe to repeat, and keeps it from replacing a definition.
func (t *Tool) hasNamesake(tools []*model.Tool) bool {
	at := slices.IndexFunc(tools, func(other *model.Tool) bool { return strings.EqualFold(other.Name, t.Name) })
	if at < 0 {
		return false
	}
	namesake := tools[at]
	if t.IsKnown = reflect.DeepEqual(namesake.Listing().Value(), t.loaded.Listing().Value()); !t.IsKnown {
		t.problems.Add(t.pos, "%s has a different tool named %s; rename or remove one of the two", namesake.Pos.File, validate.Quote(namesake.Name))
	}
	return true
}

func stringList(pos source.Pos, texts []string) *source.Node {
	list := source.NewList(pos)
	for _, text := range texts {
		list.Items = append(list.Items, source.NewString(pos, text))
	}
	return list
}
