package source

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file's content as UTF-8 with Unix line ends, following a byte-order mark.
func Text(file string, data []byte, problems *Problems) (string, bool) {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // These decoders replace what they cannot read.
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	for offset, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[offset:], string(utf8.RuneError)) {
			problems.Add(newCursor(file, text).at(offset), "this is not UTF-8 text; save the file as UTF-8")
			return "", false
		}
	}
	return text, true
}

// Parse reads a file as JSON if its name says so, and else as YAML. It returns nil if there is a problem.
func Parse(file, text string, problems *Problems) *Node {
	if strings.HasSuffix(strings.ToLower(file), ".json") {
		return ParseJSON(file, text, problems)
	}
	return ParseYAML(file, text, problems)
}

// A cursor turns offsets, which must not go back, into places.
type cursor struct {
	text   string
	offset int
	pos    Pos
}

func newCursor(file, text string) *cursor { return &cursor{text: text, pos: Start(file)} }

func (c *cursor) at(offset int) Pos {
	offset = max(c.offset, min(offset, len(c.text)))
	for _, r := range c.text[c.offset:offset] {
		if c.pos.Col++; r == '\n' {
			c.pos.Line, c.pos.Col = c.pos.Line+1, 1
		}
	}
	c.offset = offset
	return c.pos
}
