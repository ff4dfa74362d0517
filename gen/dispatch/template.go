package dispatch

import (
	"strings"
	"text/template"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/devglobe-mcp/devglobe/gen/jsontype"
)

// ParseTemplate parses the text of a message or a question as the dispatcher does.
func ParseTemplate(name, text string) (*template.Template, error) {
	return template.New(name).Option("missingkey=error").Parse(text)
}

// Quote returns a caller's text as a JSON string, so that it cannot pose as a line of the message around it.
func Quote(text string) string {
	data, _ := jsontype.Encode(text) // A string always encodes.
	return string(data)
}

// quoted is a string inside a template. It compares as its text, but prints in quotes.
type quoted string

func (q quoted) String() string { return Quote(string(q)) }

// fillTemplate runs a template on valid arguments. An absent one is an empty string.
func fillTemplate(text *template.Template, input *jsonschema.Schema, arguments map[string]any) (string, error) {
	values := map[string]any{}
	for name := range input.Properties {
		switch value := arguments[name].(type) {
		case nil:
			values[name] = quoted("")
		case string:
			values[name] = quoted(value)
		case bool:
			values[name] = value
		default:
			data, _ := jsontype.Encode(value) // It was decoded from JSON.
			values[name] = string(data)
		}
	}
	var filled strings.Builder
	err := text.Execute(&filled, values)
	return strings.TrimSpace(filled.String()), err
}
