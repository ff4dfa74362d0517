package search

import (
	"fmt"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/search/query"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// planFilters makes clauses of the arguments beside the text. The language comes first.
func (p *plan) planFilters(v *View) {
	if p.query.Language != "" {
		p.filters = append(p.filters, p.clause(v, query.Condition{Options: p.languageOptions(v)}))
	}
	var options []query.Option
	if p.query.Location != "" {
		options = append(options, p.locationOptions()...)
	}
	if kind := p.query.OpportunityType; kind != "" {
		options = append(options, query.Option{Kind: query.Opportunity, Key: kind, Label: kind})
	}
	if p.query.AvailableForAgents {
		options = append(options, query.Option{Kind: query.Available})
	}
	for _, option := range options {
		p.filters = append(p.filters, p.clause(v, query.Condition{Options: []query.Option{option}}))
	}
}

// languageOptions returns the languages of the filter, any of which will do.
func (p *plan) languageOptions(v *View) []query.Option {
	text := p.query.Language
	whole := query.Option{Kind: query.Language, Key: languageKey(text), Label: text}
	if name, ok := vocabulary.LanguageName(text); ok {
		whole.Label = name
		return []query.Option{whole}
	}
	if v.count(term(languageField, whole.Key)) > 0 {
		return []query.Option{whole}
	}
	// It may be a list, a typo or a technology.
	reading, err := query.Read(text, false, corpus{v})
	var options []query.Option
	for _, condition := range reading.Conditions {
		options = append(options, condition.Options...)
		if condition.Excluded || slices.ContainsFunc(options, func(o query.Option) bool { return o.Kind != query.Skill }) {
			options = nil
			break
		}
	}
	if err != nil || len(options) == 0 {
		p.notes = append(p.notes, fmt.Sprintf("%q is not a known programming language.", text))
		return []query.Option{whole}
	}
	p.reading.Corrections = append(p.reading.Corrections, reading.Corrections...)
	for i, option := range options {
		if name, ok := vocabulary.LanguageName(option.Label); ok {
			options[i] = query.Option{Kind: query.Language, Key: languageKey(name), Label: name}
		} else {
			p.notes = append(p.notes, option.Label+" is not a language on GitHub, so it was matched as a skill.")
		}
	}
	return options
}

// locationOptions returns what the location filter requires. A location that is no known place requires each of its words.
func (p *plan) locationOptions() []query.Option {
	text := p.query.Location
	if filter, ok := place.ParseFilter(text); ok {
		return []query.Option{{Kind: query.Place, Label: filter.Label, Places: filter.Keys}}
	}
	words := vocabulary.Split(nil, text)
	if len(words) == 0 {
		words = []vocabulary.Word{{Text: text}} // which nobody has
	}
	options := make([]query.Option, len(words))
	for i, word := range words {
		options[i] = query.Option{Kind: query.LocationText, Key: word.Text, Label: text}
	}
	return options
}
