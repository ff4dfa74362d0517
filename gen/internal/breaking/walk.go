package breaking

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

// A side is who writes a value. An input may only widen, since old clients send it; an output may only narrow, since they read it.
type side int

const (
	input side = iota
	output
)

// ordered returns before and after as the one that must be the narrower, and the one that must be the wider.
func ordered[T any](s side, before, after T) (narrow, wide T) {
	if s == input {
		return before, after
	}
	return after, before
}

// A finding is a problem with one value. Its path grows on the way back up to the root.
type finding struct {
	pos              source.Pos
	rule, path, text string
}

// recorder is how a rule reports. A path is of a field inside the value, or empty.
type recorder struct {
	side     side
	rule     string
	findings *[]finding
}

func (r recorder) report(pos source.Pos, path, format string, args ...any) {
	*r.findings = append(*r.findings, finding{pos, r.rule, path, fmt.Sprintf(format, args...)})
}

// A change is one value in its two versions.
type change struct {
	recorder
	before, after value
}

// A branchPair is a branch of a value in its two versions.
type branchPair struct {
	recorder
	before, after branch
	walker        *walker
	isRoot        bool
}

// A walker compares two versions of a tool's input or output.
type walker struct {
	side          side
	before, after *source.Node // The roots.
	done          map[[2]identity][]finding
}

// An identity tells schemas apart. A pointer would not do, as joining two schemas makes a new node each time.
type identity struct {
	pos  source.Pos
	text string
}

func identify(schema *source.Node) identity { return identity{schema.Pos, string(schema.JSON())} }

func compareSchemas(owner string, s side, before, after *model.Schema) source.Problems {
	w := &walker{side: s, before: before.Published(), after: after.Published(), done: map[[2]identity][]finding{}}
	var problems source.Problems
	for _, f := range w.compare(w.before, w.after) {
		subject := [...]string{input: "the input", output: "the result"}[s]
		if f.path != "" {
			subject = [...]string{input: "the argument ", output: "the result field "}[s] + strconv.Quote(strings.TrimPrefix(f.path, "."))
		}
		problems = append(problems, source.Problem{Pos: cmp.Or(f.pos, after.Pos), Rule: f.rule, Message: subject + " of " + owner + " " + f.text})
	}
	return problems
}

func (w *walker) values(before, after *source.Node) (value, value) {
	return newValue(before, w.before.Get("$defs")), newValue(after, w.after.Get("$defs"))
}

func (w *walker) compare(beforeNode, afterNode *source.Node) []finding {
	key := [2]identity{identify(beforeNode), identify(afterNode)}
	if findings, ok := w.done[key]; ok {
		return findings
	}
	w.done[key] = nil // A type that contains itself adds nothing the second time round.

	var findings []finding
	before, after := w.values(beforeNode, afterNode)
	for _, rule := range Rules {
		if rule.value != nil {
			rule.value(change{recorder{w.side, rule.ID, &findings}, before, after})
		}
	}
	narrow, wide := ordered(w.side, before, after)
	for _, b := range narrow.branches {
		misfits := w.closest(b, wide.branches, beforeNode == w.before)
		if len(misfits) > 0 && narrow.count(b.jsonType) > wide.count(b.jsonType) {
			misfits = []finding{w.unmatched(after)}
		}
		findings = append(findings, misfits...)
	}
	w.done[key] = distinct(findings)
	return w.done[key]
}

// closest compares a branch with each wider one of its type, and returns the findings of the one that it fits best.
func (w *walker) closest(narrow branch, candidates []branch, isRoot bool) []finding {
	// Most alternatives are unchanged, so trying its twin first spares comparing each with every other.
	if twin := slices.IndexFunc(candidates, func(wide branch) bool { return same(wide.Node, narrow.Node) }); twin > 0 {
		candidates = slices.Concat(candidates[twin:], candidates[:twin])
	}
	var outcomes [][]finding
	for _, wide := range candidates {
		if includes(wide.jsonType, narrow.jsonType) {
			before, after := ordered(w.side, narrow, wide)
			findings := w.compareBranches(branchPair{before: before, after: after, walker: w, isRoot: isRoot})
			if len(findings) == 0 {
				return nil
			}
			outcomes = append(outcomes, findings)
		}
	}
	if len(outcomes) == 0 {
		return nil // The rules on the value as a whole have said so.
	}
	return slices.MinFunc(outcomes, func(a, b []finding) int { return cmp.Compare(len(a), len(b)) })
}

// unmatched stands for the many differences between an alternative and another that it was never meant to be.
func (w *walker) unmatched(after value) finding {
	return finding{pos: after.node.Pos, rule: typeChangedID, text: [...]string{
		input:  "has lost an alternative; calls that use it are refused",
		output: "has a new alternative; clients cannot decode it",
	}[w.side]}
}

func (w *walker) compareBranches(p branchPair) []finding {
	var findings []finding
	for _, rule := range Rules {
		if rule.branch != nil {
			p.recorder = recorder{w.side, rule.ID, &findings}
			rule.branch(p)
		}
	}
	descend := func(step string, before, after *source.Node) {
		if before == nil || after == nil {
			return
		}
		for _, f := range w.compare(before, after) {
			f.path = step + f.path
			findings = append(findings, f)
		}
	}
	for _, part := range parts(p.before.Node) {
		descend(part.step, part.schema, p.after.Get(part.at...))
	}
	if p.is("object") {
		for _, field := range p.before.Get("properties").Members() {
			descend("."+field.Key, field.Value, p.after.Get("properties", field.Key))
		}
		descend(".*", p.furtherFields(p.before), p.furtherFields(p.after))
	}
	if p.is("array") {
		descend("[]", cmp.Or(p.before.Get("items"), anything), cmp.Or(p.after.Get("items"), anything))
	}
	return findings
}

// is reports whether the values that both versions share can have that type, so that its keywords matter.
func (p branchPair) is(jsonType string) bool {
	narrow, _ := ordered(p.side, p.before, p.after)
	return includes(narrow.jsonType, jsonType)
}

// furtherFields returns the schema of an object's undeclared fields, or nil if it has none.
// As in the dispatcher, an object that declares fields has no others unless it says so.
func (p branchPair) furtherFields(object branch) *source.Node {
	further := object.Get("additionalProperties")
	switch {
	case further.IsFalse():
		return nil
	case further == nil && !p.isRoot && len(object.Get("properties").Members()) == 0:
		return anything
	}
	return further
}

// A part is an inner schema that is compared with the one at the same place in the other version.
type part struct {
	at     []string
	step   string // For a finding's path.
	schema *source.Node
}

func parts(schema *source.Node) []part {
	var list []part
	for i, inner := range schema.Get("allOf").Elements() {
		list = append(list, part{[]string{"allOf", strconv.Itoa(i)}, "", inner})
	}
	for i, inner := range schema.Get("prefixItems").Elements() {
		list = append(list, part{[]string{"prefixItems", strconv.Itoa(i)}, fmt.Sprintf("[%d]", i), inner})
	}
	for _, field := range schema.Get("patternProperties").Members() {
		list = append(list, part{[]string{"patternProperties", field.Key}, "./" + field.Key + "/", field.Value})
	}
	return list
}

// distinct keeps one finding for each cause, as a shared type may be reached by many paths.
func distinct(findings []finding) []finding {
	seen := map[finding]bool{}
	return slices.DeleteFunc(findings, func(f finding) bool {
		f.path = f.path[strings.LastIndex(f.path, ".")+1:]
		repeated := seen[f]
		seen[f] = true
		return repeated
	})
}
