package importer

import (
	"slices"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

var (
	annotationKeys = []string{"title", "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}
	iconKeys       = []string{"src", "mimeType", "sizes", "theme"}
)

func (t *Tool) convert(listed *source.Node) *source.Node {
	listed = keep(listed, listed.Keys())
	written := source.NewObject(listed.Pos)
	add := func(key, listedKey string, value *source.Node) {
		if value != nil {
			written = written.WithField(source.Field{Key: key, Pos: listed.PosOf(listedKey), Value: value})
		}
	}
	add("title", "title", listed.Get("title"))
	add("description", "description", listed.Get("description"))
	add("auth", "name", source.NewString(listed.Pos, definition.NoAuth))
	add("annotations", "annotations", keep(listed.Get("annotations"), annotationKeys))
	if listed.Get("inputSchema") == nil {
		t.problems.Add(listed.Pos, "the tool has no inputSchema")
	}
	add("input", "inputSchema", t.convertRoot(listed.Get("inputSchema"), true))
	add("output", "outputSchema", t.convertRoot(listed.Get("outputSchema"), false))
	if icons := listed.Get("icons"); icons.Is(source.List) {
		converted := source.NewList(icons.Pos)
		for _, icon := range icons.Items {
			converted.Items = append(converted.Items, keep(icon, iconKeys))
		}
		add("icons", "icons", converted)
	}
	add("meta", "_meta", listed.Get("_meta"))
	return written
}

// keep returns an object with only the given keys, and without the nulls that some SDKs write for what is absent.
func keep(object *source.Node, keys []string) *source.Node {
	if !object.Is(source.Object) {
		return object
	}
	return object.Filter(func(key string) bool { return slices.Contains(keys, key) && !object.Get(key).Is(source.Null) })
}
