package source_test

import (
	"encoding/json"
	"testing"

	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// Import writes YAML, and generation must read back exactly what it meant.
func FuzzYAMLRoundTrip(f *testing.F) {
	for _, text := range []string{
		"", " ", "plain text", "null", "No", "~", "1.10", "010", "1e3", "0x1F", "+1", "-", "- a", "a: b", "a #b", "#a", "*a", "&a", "!a", "|", ">",
		"<<", "---", "a, b", "[a]", "{a}", `"a"`, "it's", `back\slash`, "2030-01-31", "_1", "tab\there", "two\nlines", "ends\n", "a\n\n  b\n---\n# c\n",
		" indented\nlines", "a\n\n", "a \nb", "a\r\nb", "\x00\x1b\u0085\u00a0\u2028\ufeff", "😀\U000e0001", "名前",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, _ := json.Marshal(map[string]any{
			"a": text, "b": []any{text, 1.5, nil}, "c": []any{map[string]any{text: text}, []any{text, map[string]int{"n": 1}}, text}, "d": map[string]any{}, "e": text,
		})
		var problems source.Problems
		written := source.ParseJSON("in.json", string(data), &problems)
		read := source.ParseYAML("out.yaml", string(written.YAML()), &problems)
		if string(read.JSON()) != string(written.JSON()) {
			t.Errorf("%s\nwas written as\n%s\nand read as\n%s\n%v", written.JSON(), written.YAML(), read.JSON(), problems)
		}
	})
}
