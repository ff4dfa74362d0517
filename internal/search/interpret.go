package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/search/query"
)

// Interpretation says how a query and its filters were read.
type Interpretation struct {
	Skills []string // each is required; one may hold alternatives: "Go or Rust"
	Places []string
	Notes  []string
}

func (p *plan) interpretation() Interpretation {
	var read Interpretation
	for _, correction := range p.reading.Corrections {
		read.Notes = append(read.Notes, fmt.Sprintf("Read %q as %q.", correction.Typed, correction.Read))
	}
	for _, clauses := range [][]clause{p.sentence, p.filters} {
		for i := range clauses {
			read.add(&clauses[i].Condition)
		}
	}
	read.Notes = append(read.Notes, p.notes...)
	if p.reading.LooseOr {
		read.Notes = append(read.Notes, `An "or" was read as "and": it can join skills or places, but not whole searches. Send each as its own query.`)
	}
	if len(p.reading.Ignored) > 0 {
		read.Notes = append(read.Notes, "Not searched for: "+strings.Join(p.reading.Ignored, ", ")+".")
	}
	return read
}

func (read *Interpretation) add(c *query.Condition) {
	switch kind := c.Kind(); {
	case c.Excluded:
		read.Notes = appendNew(read.Notes, "Left out people "+describe(c)+".")
	case kind.IsSubject():
		read.Skills = appendNew(read.Skills, c.Label())
	case kind.IsPlace():
		read.Places = appendNew(read.Places, c.Label())
	default:
		read.Notes = appendNew(read.Notes, "Only people "+describe(c)+".")
	}
	for _, option := range c.Options {
		if option.Kind == query.LocationText {
			read.Notes = appendNew(read.Notes, fmt.Sprintf("%q is not a known place, so it was matched as text in people's locations.", option.Label))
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
