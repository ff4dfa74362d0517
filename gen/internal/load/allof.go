package load

import (
	"bytes"
	"math/big"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// goTypeKeywords decide a schema's Go type; others only narrow its values.
var goTypeKeywords = []string{
	"$ref", "type", "enum", "format", "properties", "required", "additionalProperties", "patternProperties",
	"items", "prefixItems", "allOf", "anyOf", "oneOf", model.GoTypeKeyword,
}

// In each group, a keyword changes what its neighbours mean, so two schemas
// that both use the group cannot become one.
var dependentKeywords = [][]string{{"items", "prefixItems"}, {"if", "then", "else"}, {"contains", "minContains", "maxContains"}}

// mergeAllOf returns one schema that means all of the parts (a $ref's target, the
// branches of an allOf) and own, the keywords beside them. Few clients
// understand allOf, so it stays only around what cannot be merged.
func (r *resolver) mergeAllOf(own *source.Node, parts []*source.Node) *source.Node {
	joined := source.NewObject(own.Pos)
	var origin typeOrigin
	var unmerged []*source.Node
	for _, part := range append(slices.Clone(parts), own) {
		if part.IsFalse() {
			return part
		}
		if merged, ok := merge(joined, part.Filter(func(key string) bool { return !model.IsAnnotation(key) })); !ok {
			unmerged = append(unmerged, part)
		} else if joined = merged; r.origins[part].named != nil {
			origin.bases = append(origin.bases, r.origins[part].named)
		}
		for _, field := range part.Fields {
			if model.IsAnnotation(field.Key) && (part == own || field.Key != model.GoTypeKeyword) {
				joined = joined.WithField(field)
			}
		}
	}
	if len(unmerged) > 0 {
		joined = joined.With("allOf", source.NewList(own.Pos, slices.Concat(joined.Get("allOf").Elements(), unmerged)...))
	}
	if len(parts) == 1 && !slices.ContainsFunc(own.Keys(), func(key string) bool { return slices.Contains(goTypeKeywords, key) }) {
		origin = r.origins[parts[0]]
	}
	// A model reads the description best when it comes first.
	if at := slices.Index(joined.Keys(), "description"); at > 0 {
		joined = source.NewObject(own.Pos, slices.Insert(joined.Without("description").Fields, 0, joined.Fields[at])...)
	}
	r.origins[joined] = origin
	return joined
}

// merge returns a schema that means both a and b, if one without allOf does.
func merge(a, b *source.Node) (*source.Node, bool) {
	usesObject := func(n *source.Node) bool {
		return usesAny(n, "properties", "patternProperties", "additionalProperties")
	}
	if usesObject(a) && usesAny(b, "additionalProperties") || usesObject(b) && usesAny(a, "additionalProperties") {
		return nil, false
	}
	for _, group := range dependentKeywords {
		if usesAny(a, group...) && usesAny(b, group...) {
			return nil, false
		}
	}
	for _, field := range b.Fields {
		if earlier := a.Get(field.Key); earlier != nil {
			if field.Value = mergeKeyword(field.Key, earlier, field.Value); field.Value == nil {
				return nil, false
			}
		}
		a = a.WithField(field)
	}
	return a, true
}

func usesAny(schema *source.Node, keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return schema.Get(keyword) != nil })
}

func mergeKeyword(keyword string, a, b *source.Node) *source.Node {
	switch {
	case bytes.Equal(a.JSON(), b.JSON()):
		return a
	case keyword == "required":
		added := slices.DeleteFunc(slices.Clone(b.Items), func(name *source.Node) bool { return slices.Contains(a.Strings(), name.Text) })
		return source.NewList(a.Pos, slices.Concat(a.Items, added)...)
	case keyword == "properties" && !usesAny(a, b.Keys()...):
		return source.NewObject(a.Pos, slices.Concat(a.Fields, b.Fields)...)
	case a.Is(source.Number) && b.Is(source.Number) && (strings.HasPrefix(keyword, "min") || strings.HasPrefix(keyword, "max")):
		x, _ := new(big.Rat).SetString(a.Text)
		y, _ := new(big.Rat).SetString(b.Text)
		if (x.Cmp(y) > 0) == strings.HasPrefix(keyword, "min") {
			return a
		}
		return b
	}
	return nil
}
