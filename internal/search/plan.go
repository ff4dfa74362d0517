package search

import (
	"fmt"
	"slices"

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

	sentence  []clause // one for each condition of the reading
	filters   []clause // from the other arguments
	ranking   ranking
	exact     []postings.Term // the whole text as a login and as a name
	nameWords []string        // the whole text as words of a name
}

// clause holds for someone who has any of its terms or, when it is excluded, none.
type clause struct {
	query.Condition
	terms []postings.Term
}

func (v *View) plan(q Query) (*plan, error) {
	reading, err := query.Read(q.Text, q.Language != "", corpus{v})
	if err != nil {
		return nil, err
	}
	p := &plan{query: q, reading: reading}
	p.dropLoneWorkModes()
	for _, condition := range p.reading.Conditions {
		p.sentence = append(p.sentence, p.clause(v, condition))
	}
	p.planNames(v)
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
func (p *plan) planNames(v *View) {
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
	if len(p.sentence) > 0 || p.reading.AboutPeople {
		return
	}
	isNoName := func(word string) bool { return !(corpus{v}).InNames(word) }
	if p.query.hasFilter() && (len(p.nameWords) == 0 || slices.ContainsFunc(p.nameWords, isNoName)) {
		p.notes = append(p.notes, "The query names no skill or place, so only the filters count.")
		return
	}
	// A clause without terms holds for nobody, which leaves those who are named.
	p.sentence = []clause{{Condition: query.Condition{Options: []query.Option{{Kind: query.Name, Label: text}}}}}
	p.notes = append(p.notes, "The query names no skill or place, so it was matched against names alone.")
}

// planRanking ranks by the sentence and, when that has no subject, by the language filter.
func (p *plan) planRanking() {
	p.ranking = ranking{first: p.exact, now: p.query.Now}
	var subjects, others [][]postings.Term
	for _, c := range p.sentence {
		switch {
		case c.Excluded:
		case c.Kind().IsSubject():
			subjects = append(subjects, c.terms)
		default:
			others = append(others, c.terms)
		}
	}
	if len(subjects) == 0 && p.query.Language != "" {
		var terms []postings.Term
		for _, option := range p.filters[0].Options {
			terms = append(terms, term(skillField, option.Key))
		}
		subjects = append(subjects, terms)
	}
	p.ranking.required = append(subjects, others...)
}

// cited lists what the reasons for a hit speak of.
func (p *plan) cited(h hit) [][]postings.Term {
	clauses := append([][]postings.Term{p.exact}, p.ranking.required...)
	lacks := func(terms []postings.Term) bool { return !h.has(terms, p.query.Now) }
	if len(p.nameWords) > 0 && lacks(p.exact) && slices.ContainsFunc(p.ranking.required, lacks) {
		clauses = append(clauses, []postings.Term{term(nameField, p.nameWords[0])})
	}
	for _, c := range p.filters {
		clauses = append(clauses, c.terms)
	}
	return clauses
}
