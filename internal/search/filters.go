package search

import (
	"fmt"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/search/query"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// planFilters makes clauses of the arguments beside the text. The language comes first.
func (p *plan) planFilters(v *View) {
	var options []query.Option
	if p.query.Language != "" {
		options = append(options, p.languageOption(v))
	}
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

func (p *plan) languageOption(v *View) query.Option {
	text := p.query.Language
	option := query.Option{Kind: query.Language, Key: languageKey(text), Label: text}
	if name, ok := vocabulary.LanguageName(text); ok {
		option.Label = name
		return option
	}
	if v.count(term(languageField, option.Key)) > 0 {
		return option
	}
	if _, skill := vocabulary.Key(vocabulary.Split(nil, text)); skill != nil {
		p.notes = append(p.notes, skill.Label+" is not a language on GitHub, so it was matched as a skill.")
		return query.Option{Kind: query.Skill, Key: skill.Key, Label: skill.Label}
	}
	p.notes = append(p.notes, fmt.Sprintf("%q is not a known programming language.", text))
	return option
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
