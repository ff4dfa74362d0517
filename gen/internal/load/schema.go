package load

import (
	"slices"

	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// toModel gives a resolved schema's keywords their fields in the model.
func (r *resolver) toModel(n *source.Node) *model.Schema {
	if known, ok := r.models[n]; ok || n == nil {
		return known
	}
	types := n.Get("type").Strings()
	s := &model.Schema{
		Pos: n.Pos, Node: n,
		Named: r.origins[n].named, Bases: r.origins[n].bases, Ref: r.referred(n),

		Nullable: slices.Contains(types, "null"),
		Types:    slices.DeleteFunc(types, func(name string) bool { return name == "null" }),

		Title: n.Get("title").Str(), Description: n.Get("description").Str(),
		Format: n.Get("format").Str(), Pattern: n.Get("pattern").Str(),
		Enum: n.Get("enum").Elements(), Const: n.Get("const"), Default: n.Get("default"),
		Minimum: n.Get("minimum"), Maximum: n.Get("maximum"),
		MinLength: n.Get("minLength"), MaxLength: n.Get("maxLength"),
		MinItems: n.Get("minItems"), MaxItems: n.Get("maxItems"),

		Items: r.toModel(n.Get("items")),
		AllOf: r.toModels(n.Get("allOf")), AnyOf: r.toModels(n.Get("anyOf")), OneOf: r.toModels(n.Get("oneOf")),
	}
	r.models[n] = s
	if additional := n.Get("additionalProperties"); !additional.IsFalse() {
		s.Additional = r.toModel(additional)
	}
	required := n.Get("required").Strings()
	for _, field := range n.Get("properties").Members() {
		s.Properties = append(s.Properties, &model.Property{
			Name: field.Key, Pos: field.Pos, Required: slices.Contains(required, field.Key), Schema: r.toModel(field.Value),
		})
	}
	model.MapSubschemas(n, func(keyword string, inner *source.Node) *source.Node {
		if keyword == "then" || keyword == "else" || keyword == "dependentSchemas" {
			s.Conditional = append(s.Conditional, r.toModel(inner))
		}
		s.Subschemas = append(s.Subschemas, r.toModel(inner))
		return inner
	})
	return s
}

func (r *resolver) toModels(list *source.Node) []*model.Schema {
	var models []*model.Schema
	for _, item := range list.Elements() {
		models = append(models, r.toModel(item))
	}
	return models
}
