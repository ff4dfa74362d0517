package breaking

import (
	"math/big"
	"slices"

	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

func fieldRemoved(p branchPair) {
	consequence := [...]string{input: "clients still send it", output: "clients that read it find nothing"}[p.side]
	for _, name := range p.before.Get("properties").Keys() {
		if p.is("object") && p.after.Get("properties", name) == nil {
			p.report(p.after.PosOf("properties"), "."+name, "was removed; %s", consequence)
		}
	}
}

func requires(object branch, name string) bool {
	return slices.Contains(object.Get("required").Strings(), name)
}

func argumentRequired(p branchPair) {
	for _, name := range p.after.Get("required").Elements() {
		if p.side == input && p.is("object") && !requires(p.before, name.Text) {
			p.report(name.Pos, "."+name.Text, "is now required; calls without it are refused")
		}
	}
}

func resultOptional(p branchPair) {
	for _, name := range p.before.Get("required").Strings() {
		wasRemoved := p.before.Get("properties", name) != nil && p.after.Get("properties", name) == nil
		if p.side == output && p.is("object") && !requires(p.after, name) && !wasRemoved {
			p.report(p.after.PosOf("properties", name), "."+name, "may now be absent; clients count on it")
		}
	}
}

func defaultChanged(p branchPair) {
	for _, field := range p.after.Get("properties").Members() {
		old := p.before.Get("properties", field.Key)
		if p.side != input || old == nil || requires(p.before, field.Key) || requires(p.after, field.Key) {
			continue
		}
		before, after := p.walker.values(old, field.Value)
		if was, is := before.node.Get("default"), after.node.Get("default"); !same(was, is) {
			p.report(after.node.PosOf("default"), "."+field.Key, "%s; calls that leave it out mean something else", beforeAndAfter("default", was, is))
		}
	}
}

// beforeAndAfter says how a keyword changed.
func beforeAndAfter(keyword string, was, is *source.Node) string {
	switch {
	case was == nil:
		return "now has " + keyword + " " + string(is.JSON())
	case is == nil:
		return "no longer has " + keyword + " " + string(was.JSON())
	}
	return "had " + keyword + " " + string(was.JSON()) + " and now has " + string(is.JSON())
}

// The bounds, each with the type that it applies to. The sign is 1 for a lower bound and -1 for an upper one.
var boundKeywords = []struct {
	jsonType, inclusive, exclusive string
	sign                           int64
}{
	{"integer", "minimum", "exclusiveMinimum", 1}, {"integer", "maximum", "exclusiveMaximum", -1},
	{"string", "minLength", "", 1}, {"string", "maxLength", "", -1},
	{"array", "minItems", "", 1}, {"array", "maxItems", "", -1},
	{"object", "minProperties", "", 1}, {"object", "maxProperties", "", -1},
}

// A bound is turned so that a greater one is tighter.
type bound struct {
	keyword   string
	limit     *big.Rat // Nil if there is no bound.
	exclusive bool
}

func (b bound) isTighterThan(other bound) bool {
	if b.limit == nil || other.limit == nil {
		return b.limit != nil
	}
	order := b.limit.Cmp(other.limit)
	return order > 0 || order == 0 && b.exclusive && !other.exclusive
}

// onIntegers returns the inclusive bound that lets the same integers through.
func (b bound) onIntegers() bound {
	limit := new(big.Int).Div(b.limit.Num(), b.limit.Denom())
	if b.exclusive || !b.limit.IsInt() {
		limit.Add(limit, big.NewInt(1))
	}
	return bound{keyword: b.keyword, limit: new(big.Rat).SetInt(limit)}
}

func boundTightened(p branchPair) {
	if p.side != input {
		return
	}
	tightened := func(keyword string) {
		p.report(p.after.PosOf(keyword), "", "%s; calls that passed are refused", beforeAndAfter(keyword, p.before.Get(keyword), p.after.Get(keyword)))
	}
	for _, kind := range boundKeywords {
		tightest := func(schema branch) (best bound) {
			if kind.exclusive == "" && kind.sign > 0 {
				best.limit = new(big.Rat) // No length is below zero.
			}
			for _, keyword := range []string{kind.inclusive, kind.exclusive} {
				if limit := numberOf(schema.Get(keyword)); limit != nil {
					b := bound{keyword, limit.Mul(limit, big.NewRat(kind.sign, 1)), keyword == kind.exclusive}
					if p.before.jsonType == "integer" {
						b = b.onIntegers()
					}
					if b.isTighterThan(best) {
						best = b
					}
				}
			}
			return best
		}
		if now := tightest(p.after); p.is(kind.jsonType) && now.isTighterThan(tightest(p.before)) {
			tightened(now.keyword)
		}
	}
	was, is := numberOf(p.before.Get("multipleOf")), numberOf(p.after.Get("multipleOf"))
	if p.is("integer") && is != nil && is.Sign() > 0 && (was == nil || !was.Quo(was, is).IsInt()) {
		tightened("multipleOf")
	}
	if p.is("array") && p.after.Get("uniqueItems").IsTrue() && !p.before.Get("uniqueItems").IsTrue() {
		tightened("uniqueItems")
	}
}

func patternChanged(p branchPair) {
	if was, is := p.before.Get("pattern"), p.after.Get("pattern"); p.side == input && p.is("string") && is != nil && !same(was, is) {
		p.report(p.after.PosOf("pattern"), "", "%s; calls that passed may be refused", beforeAndAfter("pattern", was, is))
	}
}

func formatChanged(p branchPair) {
	was, is := p.before.Get("format"), p.after.Get("format")
	if _, wide := ordered(p.side, was, is); p.is("string") && wide != nil && !same(was, is) {
		consequence := [...]string{input: "calls that passed may be refused", output: "clients parse it in the old format"}[p.side]
		p.report(p.after.PosOf("format"), "", "%s; %s", beforeAndAfter("format", was, is), consequence)
	}
}

func objectClosed(p branchPair) {
	if !p.is("object") {
		return
	}
	if p.side == input && p.furtherFields(p.before) != nil && p.furtherFields(p.after) == nil {
		p.report(p.after.PosOf("additionalProperties"), "", "no longer takes fields that it does not declare; calls that send one are refused")
	}
	if p.side == output && p.before.Get("additionalProperties").IsFalse() {
		for _, field := range p.after.Get("properties").Members() {
			if p.before.Get("properties", field.Key) == nil {
				p.report(field.Pos, "."+field.Key, "is new in an object that was closed; clients that check results refuse it")
			}
		}
	}
}

// opaqueKeywords are those whose effect the rules do not work out. Any change to one counts, short of removing it.
var opaqueKeywords = []string{
	"not", "if", "then", "else", "contains", "minContains", "maxContains", "propertyNames",
	"dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties",
}

func constraintChanged(p branchPair) {
	narrow, wide := ordered(p.side, p.before, p.after)
	for _, part := range parts(wide.Node) {
		if narrow.Get(part.at...) == nil {
			verdict := [...]string{input: "has more under %s; calls that passed may be refused", output: "has less under %s; clients count on what it promised"}[p.side]
			p.report(p.after.PosOf(part.at...), "", verdict, part.at[0])
		}
	}
	if p.side != input {
		return
	}
	opaque := func(schema branch) *source.Node {
		return withoutAnnotations(schema.Filter(func(key string) bool { return slices.Contains(opaqueKeywords, key) }))
	}
	before := opaque(p.before)
	for _, field := range opaque(p.after).Fields {
		if !same(before.Get(field.Key), field.Value) {
			p.report(field.Pos, "", "has a new or changed %s; calls that passed may be refused", field.Key)
		}
	}
}
