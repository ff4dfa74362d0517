package source

import (
	"fmt"
	"regexp"
	"strconv"
)

// Limits on a definition, also once its aliases or references are written out.
const (
	MaxBytes = 1 << 20
	MaxDepth = 100
	MaxKeys  = 5000 // In one object.
)

var (
	tooDeep = fmt.Sprintf("this nests more than %d levels deep", MaxDepth)
	tooWide = fmt.Sprintf("this makes more than %d keys in one object", MaxKeys)
)

var (
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)
	saneNumber = regexp.MustCompile(`^[-.0-9]{1,64}([eE][-+]?[0-9]{1,3})?$`)
)

// newNumber refuses what would cost the validator's exact arithmetic dearly.
func newNumber(pos Pos, literal string, problems *Problems) *Node {
	if _, err := strconv.ParseFloat(literal, 64); err != nil || !saneNumber.MatchString(literal) {
		problems.Add(pos, "this number has too many digits or too large an exponent")
	}
	return &Node{Pos: pos, Kind: Number, Text: literal}
}

// A SizeCache measures trees that share nodes without writing them out, which is
// how a few lines of aliases or references could take all memory.
type SizeCache map[*Node]extent

type extent struct{ bytes, depth int }

// Excess says which limit n would pass if written out, or "" if none.
func (c SizeCache) Excess(n *Node) string {
	switch size := c.measure(n); {
	case size.bytes > MaxBytes:
		return fmt.Sprintf("this is larger than %d bytes", MaxBytes)
	case size.depth > MaxDepth:
		return tooDeep
	}
	return ""
}

func (c SizeCache) measure(n *Node) extent {
	if size, ok := c[n]; ok {
		return size
	}
	size := extent{bytes: len(n.Text) + 2}
	include := func(key string, child *Node) {
		inner := c.measure(child)
		size = extent{min(size.bytes+len(key)+inner.bytes, MaxBytes+1), max(size.depth, inner.depth+1)}
	}
	for _, item := range n.Items {
		include(",", item)
	}
	for _, field := range n.Fields {
		include(field.Key, field.Value)
	}
	c[n] = size
	return size
}
