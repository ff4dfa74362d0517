package breaking

import (
	"cmp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

func typeChanged(c change) {
	narrow, wide := ordered(c.side, c.before, c.after)
	isLost := func(jsonType string) bool { return !wide.hasType(jsonType) && (c.side == input || jsonType != "null") }
	if slices.ContainsFunc(narrow.types(), isLost) {
		consequence := [...]string{input: "calls with the old type are refused", output: "clients cannot decode it"}[c.side]
		c.report(c.after.node.PosOf("type"), "", "was of type %s and is now of type %s; %s", typeNames(c.before), typeNames(c.after), consequence)
	}
}

func typeNames(v value) string { return cmp.Or(strings.Join(v.types(), " or "), "none") }

func resultNullable(c change) {
	if c.side == output && slices.Contains(c.after.types(), "null") && !c.before.hasType("null") {
		c.report(c.after.node.PosOf("type"), "", "may now be null; clients do not expect that")
	}
}

func valueRemoved(c change) {
	if c.side != input {
		return
	}
	// A type that is gone altogether is typeChanged's to report.
	lost := slices.DeleteFunc(c.after.refused(c.before.literals), func(literal *source.Node) bool { return !c.after.hasType(typeOf(literal)) })
	if len(lost) > 0 {
		c.report(literalsPos(c.after), "", "no longer takes %s; calls that send that are refused", formatValues(lost))
	}
	for _, old := range c.before.branches {
		isOpen := slices.ContainsFunc(c.after.branches, func(b branch) bool { return includes(b.jsonType, old.jsonType) })
		if !isOpen && c.after.hasType(old.jsonType) && old.jsonType != "null" {
			c.report(literalsPos(c.after), "", "now takes only %s; calls with any other value are refused", formatValues(c.after.literals))
		}
	}
}

// valueRenamed lets a result's enum grow or shrink, but not both at once.
func valueRenamed(c change) {
	if c.side != output {
		return
	}
	if lost, gained := c.after.refused(c.before.literals), c.before.refused(c.after.literals); len(lost) > 0 && len(gained) > 0 {
		c.report(literalsPos(c.after), "", "is now %s in place of %s; clients look for the old value", formatValues(gained), formatValues(lost))
	}
}

func literalsPos(v value) source.Pos {
	if v.node.Get("const") != nil {
		return v.node.PosOf("const")
	}
	return v.node.PosOf("enum")
}

func formatValues(literals []*source.Node) string {
	texts := make([]string, len(literals))
	for i, literal := range literals {
		texts[i] = string(literal.JSON())
	}
	return strings.Join(texts, ", ")
}
