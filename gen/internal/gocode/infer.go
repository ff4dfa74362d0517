package gocode

import (
	"slices"

	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// jsonType returns the one JSON type that the values of s have, null aside, or "".
func jsonType(s *model.Schema) string {
	switch {
	case len(s.Types) > 0:
		return commonType(s.Types)
	case len(s.Properties) > 0:
		return "object"
	case s.Const != nil:
		return commonType(valueTypes(s.Const))
	case len(s.Enum) > 0:
		return commonType(valueTypes(s.Enum...))
	case s.Ref != nil:
		return commonType(s.Ref.Schema.Types)
	}
	for _, part := range s.AllOf {
		if kind := jsonType(part); kind != "" {
			return kind
		}
	}
	var kinds []string
	for _, alternative := range alternatives(s) {
		kinds = append(kinds, jsonType(alternative))
	}
	if kind := commonType(kinds); kind != "array" { // Lists of different things have no common Go type.
		return kind
	}
	return ""
}

func commonType(types []string) string {
	switch distinct := slices.Compact(slices.Sorted(slices.Values(types))); {
	case len(distinct) == 1:
		return distinct[0]
	case slices.Equal(distinct, []string{"integer", "number"}):
		return "number"
	}
	return ""
}

func valueTypes(values ...*source.Node) []string {
	var types []string
	for _, value := range values {
		if !value.Is(source.Null) {
			types = append(types, value.Kind.String())
		}
	}
	return types
}

func isOnlyNull(s *model.Schema) bool { return s.Nullable && len(s.Types) == 0 }

// alternatives returns the branches of a union other than null.
func alternatives(s *model.Schema) []*model.Schema {
	return slices.DeleteFunc(s.Alternatives(), isOnlyNull)
}

// soleAlternative returns X for "X or null".
func soleAlternative(s *model.Schema) *model.Schema {
	if others := alternatives(s); len(others) == 1 && len(s.Types) == 0 && len(s.Properties) == 0 {
		return others[0]
	}
	return nil
}

func isNullable(s *model.Schema) bool {
	switch {
	case s == nil:
		return false
	case s.Nullable || len(s.Types) > 0:
		return s.Nullable
	case s.Ref != nil:
		return s.Ref.Schema.Nullable || slices.ContainsFunc(s.Ref.Schema.Alternatives(), isOnlyNull)
	}
	return slices.ContainsFunc(s.Alternatives(), isNullable) ||
		slices.ContainsFunc(s.Enum, func(value *source.Node) bool { return value.Is(source.Null) })
}

// facets calls visit for s and for each schema that describes the same value,
// saying whether that one applies for certain or is one alternative of several.
func facets(s *model.Schema, visit func(facet *model.Schema, certain bool)) {
	seen := map[*model.Schema]bool{}
	var walk func(*model.Schema, bool)
	walk = func(s *model.Schema, certain bool) {
		if seen[s] {
			return
		}
		seen[s] = true
		if s.Ref != nil {
			walk(s.Ref.Schema, certain)
		}
		visit(s, certain)
		for _, part := range s.AllOf {
			walk(part, certain)
		}
		for _, alternative := range slices.Concat(s.Alternatives(), s.Conditional) {
			walk(alternative, false)
		}
	}
	walk(s, true)
}

// isRecord reports whether an object has declared fields whichever alternative it takes.
func isRecord(s *model.Schema) (found bool) {
	facets(s, func(facet *model.Schema, certain bool) { found = found || certain && len(facet.Properties) > 0 })
	return found
}

// takesMore reports whether an object invites keys that it does not declare.
func takesMore(s *model.Schema) (found bool) {
	facets(s, func(facet *model.Schema, _ bool) {
		found = found || facet.Additional != nil || facet.Node.Get("patternProperties") != nil
	})
	return found
}

// fieldsOf returns every key that an object declares, under any alternative.
func fieldsOf(s *model.Schema) []*model.Property {
	var fields []*model.Property
	byName := map[string]*model.Property{}
	settled := map[string]bool{} // Keys with a type that holds for certain.
	add := func(name string, pos source.Pos) *model.Property {
		if byName[name] == nil {
			byName[name] = &model.Property{Name: name, Pos: pos}
			fields = append(fields, byName[name])
		}
		return byName[name]
	}
	facets(s, func(facet *model.Schema, certain bool) {
		for _, property := range facet.Properties {
			switch field := add(property.Name, property.Pos); {
			case settled[field.Name]:
			case field.Schema == nil || certain:
				field.Schema, settled[field.Name] = property.Schema, certain && jsonType(property.Schema) != ""
			case !slices.Equal(field.Schema.Node.JSON(), property.Schema.Node.JSON()):
				field.Schema = &model.Schema{Pos: field.Pos, Description: field.Schema.Description, AnyOf: []*model.Schema{field.Schema, property.Schema}}
			}
		}
		for _, name := range facet.Node.Get("required").Elements() {
			field := add(name.Text, name.Pos)
			field.Required = field.Required || certain
		}
	})
	return fields
}
