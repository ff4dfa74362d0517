package search

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/search/query"
)

// Interpretation says how a query and its filters were read.
type Interpretation struct {
	Skills    []string // each is required; one may hold alternatives: "Go or Rust"
	Preferred []string // these skills only order the results
	Places    []string
	Notes     []string
}

// interpretation takes the number of people whom each clause left out for want of a figure.
func (p *plan) interpretation(unknown map[*clause]int) Interpretation {
	var read Interpretation
	for _, correction := range p.reading.Corrections {
		read.note("Read %q as %q.", correction.Typed, correction.Read)
	}
	var ordering []string
	for _, c := range p.sentence {
		if c.orders() && c.Need != query.OneOf {
			ordering = appendNew(ordering, c.Label())
		}
	}
	for _, c := range slices.Concat(p.sentence, p.filters) {
		if !c.silent {
			read.add(c)
		}
		if c.isSubject() && c.Kind() != query.Name && c.Kind() != query.Login && !c.isUnion && !p.isHeld(c) && !p.isNamed() {
			read.note("Nobody listed has evidence of %q.", c.Label())
		}
		if count := unknown[c]; count > 0 {
			read.note("Left out %d with no known %s.", count, c.figure.what)
		}
	}
	if len(ordering) > 0 {
		read.note("Not required, and used only to order the results: %s.", strings.Join(ordering, "; "))
	}
	read.Notes = append(read.Notes, p.notes...)
	if p.reading.LooseOr {
		read.note(`An "or" was read as "and": it can join skills or places, but not whole searches. Send each as its own query.`)
	}
	var ignored []string
	for _, words := range p.reading.Ignored {
		ignored = appendNew(ignored, words)
	}
	if len(ignored) > 0 {
		read.note("Not searched for: %s.", strings.Join(ignored, ", "))
	}
	if slices.ContainsFunc(p.reading.Ignored, hasFilterOfItsOwn.MatchString) {
		read.note("Followers and recent activity count only as filters.")
	}
	return read
}

var hasFilterOfItsOwn = regexp.MustCompile(`(?i)^(followers?|active(ly)?|recently)$`)

// isNamed reports whether someone has the whole text as their login or name.
func (p *plan) isNamed() bool { return p.isHeld(&clause{terms: p.exact}) }

func (read *Interpretation) note(format string, values ...any) {
	read.Notes = appendNew(read.Notes, fmt.Sprintf(format, values...))
}

func (read *Interpretation) add(c *clause) {
	switch {
	case c.Need == query.Excluded:
		read.note("Left out people %s.", describe(&c.Condition))
	case c.orders():
		if c.isSubject() && !c.isAside() {
			read.Preferred = appendNew(read.Preferred, c.Label())
		}
	case c.isSubject():
		read.Skills = appendNew(read.Skills, c.Label())
	case c.isPlace():
		read.Places = appendNew(read.Places, c.Label())
	default:
		read.note("Only people %s.", describe(&c.Condition))
	}
	for _, option := range c.Options {
		if option.Kind == query.LocationText {
			read.note("%q is not a known place, so it was matched as text in people's locations.", option.Label)
		}
	}
}

// describe completes "people …".
func describe(c *query.Condition) string {
	switch kind := c.Kind(); {
	case kind.IsSubject():
		return "with evidence of " + c.Label()
	case kind.IsPlace():
		return "in " + c.Label()
	case kind == query.Available:
		return "who accept introduction requests from agents"
	case kind == query.WorkMode:
		return "whose declared work mode is " + c.Label()
	case c.Options[len(c.Options)-1].Kind != query.Opportunity:
		return "who are open to " + c.Label() + ", or whose profile mentions it"
	}
	return "who have declared that they are open to " + c.Label()
}

func appendNew(texts []string, text string) []string {
	if text == "" || slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}
