package publish

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

const envelopeComponent = "error_envelope"

const envelopeSchema = `{"type": "object", "required": ["error"], "properties": {"error": {
	"type": "object", "required": ["code", "message", "retryable"], "properties": {
		"code": {"type": "string", "enum": %s},
		"message": {"description": "What went wrong, and what to change.", "type": "string"},
		"retryable": {"description": "Whether the same call may succeed later.", "type": "boolean"},
		"retryAfterSeconds": {"description": "How long to wait first, if the server knows.", "type": "integer", "minimum": 1}}}}}`

var notInComponentName = regexp.MustCompile(`[^A-Za-z0-9_.-]`)

// components are the named schemas of an OpenAPI document. A client generated from it gets one class for each.
type components struct {
	byName map[string]any
	named  map[*model.Type]string
}

func newComponents(server *model.Server) *components {
	codes := indentedJSON(names(server.Errors, func(e *model.Error) string { return e.Code }))
	return &components{
		byName: map[string]any{envelopeComponent: json.RawMessage(fmt.Sprintf(envelopeSchema, codes))},
		named:  map[*model.Type]string{},
	}
}

// convert returns a schema for the document: a reference if it is a named object or recursive, and otherwise inline.
func (c *components) convert(s *model.Schema) *source.Node {
	if s.Named == nil || len(s.Properties) == 0 || !bytes.Equal(constraints(s.Node), constraints(s.Named.Schema.Node)) {
		return c.inline(s)
	}
	ref := componentRef(c.add(s.Named))
	if s.Description != s.Named.Schema.Description {
		ref = ref.With("description", s.Node.Get("description"))
	}
	return ref
}

func (c *components) inline(s *model.Schema) *source.Node {
	if !s.Node.Is(source.Object) {
		return s.Node
	}
	next := 0 // Subschemas are in the order of MapSubschemas.
	node := model.MapSubschemas(s.Node, func(string, *source.Node) *source.Node {
		next++
		return c.convert(s.Subschemas[next-1])
	})
	if s.Ref != nil {
		node = node.With("$ref", componentRef(c.add(s.Ref)).Get("$ref"))
	}
	return node.Filter(func(key string) bool { return !strings.HasPrefix(key, "x-go-") })
}

// add returns the name of a type's component, which it writes the first time.
func (c *components) add(t *model.Type) string {
	if name, ok := c.named[t]; ok {
		return name
	}
	base := notInComponentName.ReplaceAllString(t.Name, "_")
	name := base
	for n := 2; c.byName[name] != nil || name == ""; n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	c.named[t], c.byName[name] = name, t.Schema.Node // The name is taken before the types inside it choose theirs.
	c.byName[name] = c.inline(t.Schema)
	return name
}

func constraints(schema *source.Node) []byte {
	return schema.Filter(func(key string) bool { return !model.IsAnnotation(key) }).JSON()
}

func componentRef(name string) *source.Node { return keyword("$ref", "#/components/schemas/"+name) }

// keyword returns a schema of one keyword.
func keyword(key, value string) *source.Node {
	return source.NewObject(source.Pos{}).With(key, source.NewString(source.Pos{}, value))
}
