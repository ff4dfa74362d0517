package model

import (
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// Type is a schema with a name: a file of types/, or something that a $ref
// points at inside a definition.
type Type struct {
	Name    string
	Shared  bool // It is a file of types/.
	Schema  *Schema
	Written *source.Node // With its references as they were written.

	// Key is set if the type contains itself, and so cannot be inlined. It is
	// then published under this key of $defs.
	Key string
}

// Schema is a JSON Schema with its references inlined and its allOf merged.
// It is a finite tree: where a type contains itself, Ref stands in for it.
type Schema struct {
	Pos  source.Pos
	Node *source.Node // Every keyword, those without a field below included.

	Named *Type   // The type that it was inlined from, if any.
	Bases []*Type // The types that it extends through allOf.
	Ref   *Type   // The recursive type that it refers to, if any.

	Types    []string // Its JSON types, other than null.
	Nullable bool

	Title, Description, Format, Pattern string

	// These are nil or empty when absent. A number's Text is as written.
	Enum                 []*source.Node
	Const, Default       *source.Node
	Minimum, Maximum     *source.Node
	MinLength, MaxLength *source.Node
	MinItems, MaxItems   *source.Node

	Properties          []*Property
	Additional          *Schema // additionalProperties, unless that is absent or false.
	Items               *Schema
	AllOf, AnyOf, OneOf []*Schema // AllOf holds only what could not be merged.
	Conditional         []*Schema // Those of then, else and dependentSchemas.

	Subschemas []*Schema // Every schema directly inside this one, under any keyword.
}

// Property is a declared field of an object.
type Property struct {
	Name     string
	Pos      source.Pos
	Required bool
	Schema   *Schema
}

// Type returns the schema's JSON type if, null aside, it has exactly one; otherwise "".
func (s *Schema) Type() string {
	if len(s.Types) == 1 {
		return s.Types[0]
	}
	return ""
}

// HasType reports whether the schema names that JSON type.
func (s *Schema) HasType(name string) bool { return slices.Contains(s.Types, name) }

// Property returns the property of that name, or nil.
func (s *Schema) Property(name string) *Property {
	return find(s.Properties, func(p *Property) bool { return p.Name == name })
}

// IsClearable reports whether the definition asks to tell absent, null and empty apart. AnyOf then holds the value's schema, and null.
func (s *Schema) IsClearable() bool {
	return s != nil && s.Node.Get(ClearableKeyword).IsTrue() && len(s.AnyOf) > 0
}

// Clearable returns the names of the clearable properties.
func (s *Schema) Clearable() []string {
	var names []string
	for _, property := range s.Properties {
		if property.Schema.IsClearable() {
			names = append(names, property.Name)
		}
	}
	return names
}

// Values returns the scalars that an enum, or a union of constants, lists, as text.
func (s *Schema) Values() []string {
	listed := slices.Clone(s.Enum)
	for _, alternative := range s.Alternatives() {
		listed = append(append(listed, alternative.Const), alternative.Enum...)
	}
	var values []string
	for _, value := range listed {
		if value.Is(source.String) || value.Is(source.Number) || value.Is(source.Bool) {
			values = append(values, value.Text)
		}
	}
	return values
}

// Alternatives returns the branches of anyOf and oneOf.
func (s *Schema) Alternatives() []*Schema { return slices.Concat(s.AnyOf, s.OneOf) }

// Walk visits s and every schema inside it, and each recursive type once.
func (s *Schema) Walk(visit func(*Schema)) {
	seen := map[*Type]bool{}
	var walk func(*Schema)
	walk = func(s *Schema) {
		visit(s)
		if s.Ref != nil && !seen[s.Ref] {
			seen[s.Ref] = true
			walk(s.Ref.Schema)
		}
		for _, inner := range s.Subschemas {
			walk(inner)
		}
	}
	walk(s)
}

// Published returns the schema as clients get it: self-contained, and without the keywords that steer the generator.
func (s *Schema) Published() *source.Node {
	definitions := source.NewObject(s.Pos)
	s.Walk(func(inner *Schema) {
		if inner.Ref != nil && definitions.Get(inner.Ref.Key) == nil {
			definitions = definitions.With(inner.Ref.Key, withoutGoKeywords(inner.Ref.Schema.Node))
		}
	})
	if len(definitions.Fields) == 0 {
		return withoutGoKeywords(s.Node)
	}
	return withoutGoKeywords(s.Node).With("$defs", definitions)
}

func withoutGoKeywords(schema *source.Node) *source.Node {
	if !schema.Is(source.Object) {
		return schema
	}
	schema = schema.Filter(func(key string) bool { return !strings.HasPrefix(key, "x-go-") && key != ClearableKeyword })
	return MapSubschemas(schema, func(_ string, inner *source.Node) *source.Node { return withoutGoKeywords(inner) })
}
