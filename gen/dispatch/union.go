package dispatch

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// narrowed keeps, of each union with a tag, only the variant that the object names.
// That variant is then read as any record is: its defaults are filled in, and keys that it lacks are refused.
func (s shape) narrowed(object map[string]any) shape {
	if s.isRecord() { // Its Go type has the fields of every alternative.
		return s
	}
	for _, p := range s {
		variants := slices.DeleteFunc(slices.Concat(p.AnyOf, p.OneOf), isNull)
		if chosen := namedVariant(variants, object); p.certain && chosen != nil {
			certain := slices.DeleteFunc(slices.Clone(s), func(p part) bool { return !p.certain })
			return certain.with(chosen, true)
		}
	}
	return s
}

// namedVariant returns the one variant that takes the object's value for a key which all of them limit to a list.
func namedVariant(variants []*jsonschema.Schema, object map[string]any) *jsonschema.Schema {
	if len(variants) < 2 {
		return nil
	}
	shapes := make([]shape, len(variants))
	for i, variant := range variants {
		shapes[i] = shape{}.with(variant, true)
	}
	for _, key := range shapes[0].fieldNames() {
		tag, isText := object[key].(string)
		if !isText || slices.ContainsFunc(shapes, func(s shape) bool { return len(s.listedValues(key)) == 0 }) {
			continue
		}
		takesTag := func(s shape) bool { return slices.Contains(s.listedValues(key), any(tag)) }
		if at := slices.IndexFunc(shapes, takesTag); at >= 0 && !slices.ContainsFunc(shapes[at+1:], takesTag) {
			return variants[at]
		}
	}
	return nil
}

func (s shape) listedValues(key string) []any {
	var values []any
	field, _ := s.field(key)
	for _, p := range field {
		if p.Const != nil {
			values = append(values, *p.Const)
		} else if p.Enum != nil {
			values = append(values, p.Enum.Values...)
		}
	}
	return values
}
