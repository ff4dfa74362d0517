package source

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
)

// Kind is a JSON type.
type Kind int

// The kinds of Node.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

// String returns the kind's name in JSON Schema.
func (k Kind) String() string {
	return [...]string{"null", "boolean", "number", "string", "array", "object"}[k]
}

// Node is a JSON value with its keys in order. Nodes are shared, so they are
// never changed: With and Without copy. A nil *Node is an absent value, and
// every method that only reads accepts it.
type Node struct {
	Pos    Pos
	Kind   Kind
	Text   string // A string's value; a number or boolean as JSON spells it.
	Items  []*Node
	Fields []Field
}

// Field is a member of an object.
type Field struct {
	Key   string
	Pos   Pos // Of the key.
	Value *Node
}

// NewString makes a string.
func NewString(pos Pos, text string) *Node { return &Node{Pos: pos, Kind: String, Text: text} }

// NewList makes a list.
func NewList(pos Pos, items ...*Node) *Node { return &Node{Pos: pos, Kind: List, Items: items} }

// NewObject makes an object.
func NewObject(pos Pos, fields ...Field) *Node { return &Node{Pos: pos, Kind: Object, Fields: fields} }

// Is reports whether n is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsFalse reports whether n is the boolean false.
func (n *Node) IsFalse() bool { return n.Is(Bool) && n.Text == "false" }

// IsTrue reports whether n is the boolean true.
func (n *Node) IsTrue() bool { return n.Is(Bool) && n.Text == "true" }

// Str returns a string's value, and "" for anything else.
func (n *Node) Str() string {
	if n.Is(String) {
		return n.Text
	}
	return ""
}

// Strings returns the strings in a list, or a lone string as a list of one.
func (n *Node) Strings() []string {
	if n.Is(String) {
		return []string{n.Text}
	}
	var texts []string
	for _, item := range n.Elements() {
		if item.Is(String) {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// Elements returns a list's items, and none for anything else.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Members returns an object's fields, and none for anything else.
func (n *Node) Members() []Field {
	if n == nil {
		return nil
	}
	return n.Fields
}

// Keys returns an object's keys in order.
func (n *Node) Keys() []string {
	var keys []string
	for _, field := range n.Members() {
		keys = append(keys, field.Key)
	}
	return keys
}

func (n *Node) index(key string) int {
	return slices.IndexFunc(n.Members(), func(f Field) bool { return f.Key == key })
}

// Get follows keys, and indexes of lists, down from n. It returns nil if one is missing.
func (n *Node) Get(path ...string) *Node {
	for _, step := range path {
		if at := n.index(step); at >= 0 {
			n = n.Fields[at].Value
		} else if at, err := strconv.Atoi(step); err == nil && at >= 0 && at < len(n.Elements()) {
			n = n.Items[at]
		} else {
			return nil
		}
	}
	return n
}

// PosOf returns the place of the key or item at path, or else of the nearest one above it.
func (n *Node) PosOf(path ...string) Pos {
	pos := n.Pos
	for _, step := range path {
		next := n.Get(step)
		if next == nil {
			break
		}
		if pos = next.Pos; n.Is(Object) {
			pos = n.Fields[n.index(step)].Pos
		}
		n = next
	}
	return pos
}

// With returns a copy of the object n in which key has the given value.
func (n *Node) With(key string, value *Node) *Node {
	if at := n.index(key); at >= 0 {
		return n.WithField(Field{key, n.Fields[at].Pos, value})
	}
	return n.WithField(Field{key, value.Pos, value})
}

// WithField is With for a field that has a place of its own.
func (n *Node) WithField(field Field) *Node {
	copied := NewObject(n.Pos, slices.Clone(n.Fields)...)
	if at := n.index(field.Key); at >= 0 {
		copied.Fields[at] = field
	} else {
		copied.Fields = append(copied.Fields, field)
	}
	return copied
}

// Without returns a copy of the object n that lacks the given keys.
func (n *Node) Without(keys ...string) *Node {
	return n.Filter(func(key string) bool { return !slices.Contains(keys, key) })
}

// Filter returns a copy of the object n with only the keys that keep accepts.
func (n *Node) Filter(keep func(key string) bool) *Node {
	return NewObject(n.Pos, slices.DeleteFunc(slices.Clone(n.Fields), func(f Field) bool { return !keep(f.Key) })...)
}

// Value returns n as encoding/json would decode it, with numbers as json.Number.
func (n *Node) Value() any {
	switch {
	case n.Is(Bool):
		return n.IsTrue()
	case n.Is(Number):
		return json.Number(n.Text)
	case n.Is(String):
		return n.Text
	case n.Is(List):
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = item.Value()
		}
		return list
	case n.Is(Object):
		object := make(map[string]any, len(n.Fields))
		for _, field := range n.Fields {
			object[field.Key] = field.Value.Value()
		}
		return object
	}
	return nil
}

// JSON returns n as compact JSON.
func (n *Node) JSON() []byte {
	var out bytes.Buffer
	n.writeJSON(&out)
	return out.Bytes()
}

// IndentedJSON returns n as JSON for people to read, without a final newline.
func (n *Node) IndentedJSON() []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, n.JSON(), "", "  ") // JSON's output is valid.
	return out.Bytes()
}

// MarshalJSON lets a Node stand inside other values.
func (n *Node) MarshalJSON() ([]byte, error) { return n.JSON(), nil }

func (n *Node) writeJSON(out *bytes.Buffer) {
	switch {
	case n.Is(Bool), n.Is(Number):
		out.WriteString(n.Text)
	case n.Is(String):
		writeString(out, n.Text)
	case n.Is(List):
		out.WriteByte('[')
		for i, item := range n.Items {
			if i > 0 {
				out.WriteByte(',')
			}
			item.writeJSON(out)
		}
		out.WriteByte(']')
	case n.Is(Object):
		out.WriteByte('{')
		for i, field := range n.Fields {
			if i > 0 {
				out.WriteByte(',')
			}
			writeString(out, field.Key)
			out.WriteByte(':')
			field.Value.writeJSON(out)
		}
		out.WriteByte('}')
	default:
		out.WriteString("null")
	}
}

func writeString(out *bytes.Buffer, text string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	out.Truncate(out.Len() - len("\n"))
}
