package search

import (
	"fmt"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/query"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

const longestName = 5 // words

// plan is a query in the terms of the index. Someone matches who fits the sentence, or is named by it, and passes the filters.
type plan struct {
	query   Query
	reading query.Reading
	notes   []string

	sentence  []clause        // one for each condition of the reading
	filters   []clause        // from the other arguments
	ranking   []clause        // the weakest of a person's evidence for these is their tier
	exact     []postings.Term // the whole text as a login and as a name
	nameWords []string        // the whole text as words of a name
}

// clause holds for someone who has any of its terms or, when it is excluded, none.
type clause struct {
	query.Condition
	terms []postings.Term
}

func (v *View) plan(q Query) (*plan, error) {
	reading, err := query.Read(q.Text, corpus{v})
	if err != nil {
		return nil, err
	}
	p := &plan{query: q, reading: reading}
	p.dropLoneWorkModes()
	for _, condition := range p.reading.Conditions {
		p.sentence = append(p.sentence, p.clause(v, condition))
	}
	p.planNames()
	p.planFilters(v)
	p.planRanking()
	return p, nil
}

// dropLoneWorkModes ignores "remote" unless the search is among declared preferences, as hardly anyone else has a work mode.
func (p *plan) dropLoneWorkModes() {
	isDeclared := func(c query.Condition) bool {
		return !c.Excluded && !slices.ContainsFunc(c.Options, func(o query.Option) bool { return o.Kind != query.Opportunity })
	}
	if p.query.OpportunityType != "" || slices.ContainsFunc(p.reading.Conditions, isDeclared) {
		return
	}
	p.reading.Conditions = slices.DeleteFunc(p.reading.Conditions, func(c query.Condition) bool {
		if c.Kind() == query.WorkMode {
			p.reading.AboutPeople = true
			p.notes = append(p.notes, fmt.Sprintf("The work mode %q was ignored: it counts only together with a type of opportunity.", c.Label()))
		}
		return c.Kind() == query.WorkMode
	})
}

func (p *plan) clause(v *View, condition query.Condition) clause {
	c := clause{Condition: condition}
	for _, option := range condition.Options {
		c.terms = p.appendTerms(c.terms, v, option)
	}
	return c
}

var optionFields = map[query.Kind]field{
	query.Name:         nameField,
	query.Login:        loginField,
	query.Repository:   repositoryField,
	query.Language:     languageField,
	query.LocationText: locationField,
	query.Available:    availableField,
	query.Opportunity:  opportunityField,
	query.WorkMode:     workModeField,
}

func (p *plan) appendTerms(terms []postings.Term, v *View, option query.Option) []postings.Term {
	switch option.Kind {
	case query.Place:
		for _, key := range option.Places {
			terms = append(terms, placeTerm(key))
		}
		return terms
	case query.Skill, query.Word:
		terms = append(terms, term(skillField, option.Key), term(roleField, option.Key))
		// "Parser developers" does not ask for someone called Parser.
		if option.Kind == query.Skill || p.reading.AboutPeople && (corpus{v}).InRepositories(option.Key) {
			return terms
		}
		return appendNameTerms(terms, option.Typed)
	case query.Name:
		return appendNameTerms(terms, option.Key)
	}
	return append(terms, term(optionFields[option.Kind], option.Key))
}

func appendNameTerms(terms []postings.Term, word string) []postings.Term {
	return append(terms, term(loginField, word), term(fullNameField, word), term(nameField, word))
}

// planNames lets the text be a person's name, whatever else it may mean.
func (p *plan) planNames() {
	text := p.query.Text
	if text == "" {
		return
	}
	if login, err := profile.ParseLogin(text); err == nil {
		p.exact = append(p.exact, loginTerm(login))
	}
	words := vocabulary.Split(nil, text)
	p.exact = append(p.exact, term(fullNameField, vocabulary.Join(words)))
	// A single letter is a language, and would find every middle initial.
	if !p.reading.AboutPeople && len(words) <= longestName && len(text) > 1 {
		for _, word := range words {
			p.nameWords = append(p.nameWords, word.Text)
		}
	}
	if len(p.sentence) == 0 && !p.reading.AboutPeople {
		if p.query.hasFilter() {
			p.nameWords = nil
			p.notes = append(p.notes, "The query names no skill or place, so only the filters count.")
			return
		}
		p.sentence = []clause{{Condition: query.Condition{Options: []query.Option{{Kind: query.Name, Label: text}}}}}
		p.notes = append(p.notes, "The query names no skill or place, so it was matched against names alone.")
	}
}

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

// planRanking ranks by the subjects of the sentence or, when it has none, by the language filter.
func (p *plan) planRanking() {
	for _, c := range p.sentence {
		if c.Kind().IsSubject() && !c.Excluded {
			p.ranking = append(p.ranking, c)
		}
	}
	if len(p.ranking) == 0 && p.query.Language != "" {
		language := p.filters[0]
		language.terms = []postings.Term{term(skillField, language.Options[0].Key)}
		p.ranking = []clause{language}
	}
}
