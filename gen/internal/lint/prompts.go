package lint

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

var (
	templateAction = regexp.MustCompile(`(?s)\{\{.*?\}\}`)
	templateField  = regexp.MustCompile(`(?:^|[^\pL\pN_)])\.([\pL_][\pL\pN_]*)`)
	templateNoise  = regexp.MustCompile(`(?s)"(?:\\.|[^"\\])*"|/\*.*?\*/`)
	snakeCaseWord  = regexp.MustCompile(`\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b`)
)

func checkPromptArguments(p *pass) {
	for _, prompt := range p.server.Prompts {
		for _, argument := range prompt.Input.Properties {
			name := validate.Quote(argument.Name)
			if s := argument.Schema; s.Type() != "string" {
				p.report(&prompt.Item, argument.Pos, "%s must have type string, as MCP sends a prompt nothing else", name)
			} else if s.MaxLength == nil && len(s.Enum) == 0 {
				p.report(&prompt.Item, argument.Pos, "%s needs a maxLength or an enum, since its text goes into the message", name)
			}
		}
	}
}

func checkTemplates(p *pass) {
	for _, prompt := range p.server.Prompts {
		if prompt.Template == "" {
			continue
		}
		pos, before := prompt.Node.PosOf("template"), len(p.findings)
		parsed, err := dispatch.ParseTemplate(prompt.Name, prompt.Template)
		if err != nil {
			p.report(&prompt.Item, pos, "%v", err)
			continue
		}
		actions := strings.Join(templateAction.FindAllString(prompt.Template, -1), " ")
		arguments := prompt.Input.Node.Get("properties").Keys()
		var used []string
		for _, field := range templateField.FindAllStringSubmatch(templateNoise.ReplaceAllString(actions, " "), -1) {
			if used = append(used, field[1]); !slices.Contains(arguments, field[1]) {
				p.report(&prompt.Item, pos, "the template uses .%s, which is not an argument%s", field[1], validate.Hint(field[1], arguments))
			}
		}
		values := map[string]string{}
		for _, argument := range prompt.Input.Properties {
			values[argument.Name] = argument.Name
			if !slices.Contains(used, argument.Name) && !strings.Contains(actions, `"`+argument.Name+`"`) {
				p.report(&prompt.Item, argument.Pos, "the template never uses %s", validate.Quote(argument.Name))
			}
		}
		if len(p.findings) == before {
			if err := parsed.Execute(io.Discard, values); err != nil {
				p.report(&prompt.Item, pos, "%v", err)
			}
		}
	}
}

// checkToolMentions looks only for near misses, since any other snake_case word may be meant as it is.
func checkToolMentions(p *pass) {
	const maxSlips = 2
	known := map[string]bool{}
	p.published(func(_ *model.Item, s *model.Schema) {
		for _, word := range slices.Concat(s.Node.Get("properties").Keys(), s.Node.Get("enum").Strings()) {
			known[word] = true
		}
	})
	for _, item := range p.server.Items() {
		known[item.Name] = true
	}
	var tools []string
	for _, tool := range p.server.Tools {
		tools = append(tools, tool.Name)
	}
	check := func(owner *model.Item, definition *source.Node, key string) {
		for _, word := range snakeCaseWord.FindAllString(definition.Get(key).Str(), -1) {
			if known[word] || p.server.Error(word) != nil {
				continue
			}
			if nearest, isClose := validate.Nearest(word, tools); isClose && levenshtein.ComputeDistance(word, nearest) <= maxSlips {
				p.report(owner, definition.PosOf(key), "there is no tool %s; did you mean %s?", validate.Quote(word), validate.Quote(nearest))
			}
		}
	}
	check(nil, p.server.Node, "instructions")
	for _, item := range p.server.Items() {
		check(item, item.Node, "description")
		check(item, item.Node, "template")
	}
}
