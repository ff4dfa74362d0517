package dispatch

import (
	"context"
	"strings"
	"text/template"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
)

// ParseTemplate parses a prompt's template as the dispatcher does.
func ParseTemplate(name, text string) (*template.Template, error) {
	return template.New(name).Option("missingkey=error").Parse(text)
}

// quoted is an argument inside a template. It compares as its text, but prints
// as a JSON string, so that it cannot pose as a line of the instructions.
type quoted string

func (q quoted) String() string {
	data, _ := encode(string(q)) // A string always encodes.
	return string(data)
}

func (d *Dispatcher) addPrompt(p Prompt) error {
	input, err := validate.Compile([]byte(p.Input))
	if err != nil {
		return err
	}
	text, err := ParseTemplate(p.Name, p.Template)
	if err != nil {
		return err
	}
	listing := &mcp.Prompt{Name: p.Name, Title: p.Title, Description: p.Description}
	for _, a := range p.Arguments {
		listing.Arguments = append(listing.Arguments, &mcp.PromptArgument{Name: a.Name, Title: a.Title, Description: a.Description, Required: a.Required})
	}
	d.server.AddPrompt(listing, func(ctx context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		raw, _ := encode(request.Params.Arguments) // So does a map of strings.
		arguments, err := ReadArguments(input, raw)
		if err != nil {
			return nil, protocolError(d.InvalidRequest(err.Error()))
		}
		values := map[string]quoted{}
		for _, a := range p.Arguments {
			value, _ := arguments[a.Name].(string)
			values[a.Name] = quoted(value)
		}
		var message strings.Builder
		if err := text.Execute(&message, values); err != nil {
			return nil, protocolError(d.failure(ctx, p.Name, err))
		}
		content := &mcp.TextContent{Text: strings.TrimSpace(message.String())}
		return &mcp.GetPromptResult{Description: p.Description, Messages: []*mcp.PromptMessage{{Role: "user", Content: content}}}, nil
	})
	return nil
}
