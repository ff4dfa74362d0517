package search

import (
	"fmt"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/query"
)

// plan is a query in the terms of the index. Someone matches who fits the sentence, or is named by it, and passes the filters.
type plan struct {
	view    *View
	query   Query
	reading query.Reading
	notes   []string

	sentence []*clause
	filters  []*clause // from the other arguments
	skills   []*clause // those of both that require a skill, of which a near miss lacks some
	ranking  ranking

	exact       []postings.Term // the whole text as a login and as a name
	nameWords   []string        // the whole text as words of a name
	refusedName postings.Term   // a whole name that only spells the skills and places of the text
}

// clause holds for someone who has any of its terms, or whose figure passes.
type clause struct {
	query.Condition
	terms   []postings.Term
	figure  *figureTest
	silent  bool // the interpretation has nothing to add to the argument
	isUnion bool // it requires one of the other clauses, which speak for themselves

	directOnly []postings.Term // the terms of an exclusion for which implied evidence does not count

	// For suggestions. Clauses of one name are dropped together.
	name string
	drop func(*relaxedQuery)
}

// figureTest is a condition on one of a person's [facts].
type figureTest struct {
	what  string // completes "no known …"
	check func(*facts) (passes, known bool)
}

func (c *clause) isSubject() bool { return len(c.Options) > 0 && c.Kind().IsSubject() }
func (c *clause) isPlace() bool   { return len(c.Options) > 0 && c.Kind().IsPlace() }

// employerTerms are held by those who name a company that was asked for. They come before its other contributors.
func (c *clause) employerTerms() (terms []postings.Term) {
	for _, option := range c.Options {
		if option.Kind == query.Company && c.Need != query.Excluded {
			terms = append(terms, term(companyField, option.Key))
		}
	}
	return terms
}

// orders reports whether the clause changes only the order of the results.
func (c *clause) orders() bool { return c.Need != query.Required && c.Need != query.Excluded }

// isAside reports whether the clause is so unlikely to be meant that it only adds a little weight.
func (c *clause) isAside() bool { return c.Need == query.Unsure && c.Incidental }

func (v *View) plan(q Query) (*plan, error) {
	reading, err := query.Read(q.Text, q.Language != "" || len(q.Must) > 0, corpus{v})
	if err != nil {
		return nil, err
	}
	p := &plan{view: v, query: q, reading: reading}
	p.dropLoneWorkModes()
	p.planSentence()
	p.planNames()
	if err := p.planFilters(); err != nil {
		return nil, err
	}
	p.planRanking()
	p.narrowExclusions()
	return p, nil
}

// amongDeclared reports whether only people with an active preference can match.
func (p *plan) amongDeclared() bool {
	return p.query.OpportunityType != "" || slices.ContainsFunc(p.reading.Conditions, func(c query.Condition) bool {
		return c.Need == query.Required && !slices.ContainsFunc(c.Options, func(o query.Option) bool { return o.Kind != query.Opportunity })
	})
}

// dropLoneWorkModes ignores "remote" unless the search is among declared preferences, as hardly anyone else has a work mode.
func (p *plan) dropLoneWorkModes() {
	if p.amongDeclared() {
		return
	}
	p.reading.Conditions = slices.DeleteFunc(p.reading.Conditions, func(c query.Condition) bool {
		if c.Kind() == query.WorkMode {
			p.reading.AboutPeople = true
			p.note("The work mode %q was ignored: it counts only together with a type of opportunity.", c.Label())
		}
		return c.Kind() == query.WorkMode
	})
}

func (p *plan) note(format string, values ...any) {
	p.notes = appendNew(p.notes, fmt.Sprintf(format, values...))
}

// planSentence makes a clause of each condition, and one more that requires any of the words of which one is needed.
func (p *plan) planSentence() {
	var oneOf query.Condition
	for _, condition := range p.reading.Conditions {
		c := p.clause(condition)
		if c.Need == query.Unsure && !p.isHeld(c) {
			p.reading.Ignored = append(p.reading.Ignored, c.Label())
			continue
		}
		c.name, c.drop = nameOf(c), func(l *relaxedQuery) { l.blank(condition) }
		p.sentence = append(p.sentence, c)
		if c.Need == query.OneOf {
			oneOf.Options = append(oneOf.Options, c.Options...)
		}
	}
	if len(oneOf.Options) == 0 {
		return
	}
	c := p.clause(oneOf)
	c.isUnion, c.name = true, nameOf(c)
	c.drop = func(l *relaxedQuery) {
		for _, condition := range p.reading.Conditions {
			if condition.Need == query.OneOf {
				l.blank(condition)
			}
		}
	}
	p.sentence = append(p.sentence, c)
}

// isHeld reports whether any listed person has a clause.
func (p *plan) isHeld(c *clause) bool {
	return slices.ContainsFunc(c.terms, func(t postings.Term) bool { return p.view.count(t) > 0 })
}

func (p *plan) clause(condition query.Condition) *clause {
	c := &clause{Condition: condition}
	for _, option := range condition.Options {
		c.terms = append(c.terms, p.termsOf(option, &condition)...)
	}
	return c
}

var optionFields = map[query.Kind]field{
	query.Login:       loginField,
	query.Repository:  repositoryField,
	query.Language:    languageField,
	query.Available:   availableField,
	query.Opportunity: opportunityField,
	query.WorkMode:    workModeField,
}

func (p *plan) termsOf(option query.Option, in *query.Condition) []postings.Term {
	switch key := option.Key; option.Kind {
	case query.Place, query.Near, query.Zone, query.LocationText:
		return p.placeTerms(option, in.Need != query.Excluded && p.amongDeclared())
	case query.Skill:
		return []postings.Term{term(skillField, key), term(roleField, key)}
	case query.Company:
		return []postings.Term{term(companyField, key), term(ownerField, key)}
	case query.Name:
		return nameTerms(key)
	case query.Word:
		terms := []postings.Term{term(skillField, key), term(roleField, key), term(companyField, key)}
		switch workedOn := (corpus{p.view}).InRepositories(key); {
		case in.Incidental && in.Need == query.Unsure, workedOn && p.reading.AboutPeople: // "Parser developers" does not ask for someone called Parser
			return terms
		case workedOn:
			return append(terms, term(nameField, option.Typed))
		}
		return append(terms, nameTerms(option.Typed)...)
	}
	return []postings.Term{term(optionFields[option.Kind], option.Key)}
}

// planRanking orders by the required skills and then by the wishes. Without a required skill, the language filter stands in.
func (p *plan) planRanking() {
	r := ranking{first: p.exact, now: p.query.Now}
	var language []postings.Term
	for _, c := range slices.Concat(p.sentence, p.filters) {
		switch {
		case c.Need == query.Excluded, c.isUnion:
		case c.isAside():
			r.unsure = append(r.unsure, c.terms)
		case c.Need == query.OneOf:
			r.required = append(r.required, c.terms)
		case c.orders():
			r.preferred = append(r.preferred, c.terms)
		case c.name == languageFilter:
			for _, option := range c.Options {
				language = append(language, term(skillField, option.Key))
			}
		case c.isSubject():
			r.required, p.skills = append(r.required, c.terms), append(p.skills, c)
		}
	}
	if len(r.required) == 0 && language != nil {
		r.required = append(r.required, language)
	}
	// Those who are only named like a place come after those who live there.
	for _, c := range p.sentence {
		if len(p.nameWords) > 0 && c.Need == query.Required && c.Kind() == query.Place {
			r.required = append(r.required, c.terms)
		}
	}
	for _, c := range p.sentence {
		if terms := c.employerTerms(); terms != nil {
			r.preferred = append(r.preferred, terms)
		}
	}
	p.ranking = r
}

// cited lists what the reasons for a hit speak of.
func (p *plan) cited(h hit, d *Developer) [][]postings.Term {
	clauses := append([][]postings.Term{p.exact}, p.ranking.required...)
	lacks := func(terms []postings.Term) bool { return !h.has(terms, p.query.Now) }
	if len(p.nameWords) > 0 && lacks(p.exact) && slices.ContainsFunc(p.ranking.required, lacks) && !lacks(p.nameWordTerms()) {
		clauses = append(clauses, p.nameWordTerms())
	}
	for _, c := range slices.Concat(p.sentence, p.filters) {
		if terms := c.employerTerms(); terms != nil {
			clauses = append(clauses, terms)
		}
		switch {
		case c.Need == query.Excluded, c.isUnion, c.isAside(), slices.Contains(p.skills, c):
		case c.isPlace():
			clauses = append(clauses, ownPlaceTerms(c.terms, d))
		default:
			clauses = append(clauses, c.terms)
		}
	}
	return clauses
}

// skillsOf sorts the skills that were asked for into those that a hit has and lacks.
func (p *plan) skillsOf(h hit) (matched, missing []string) {
	for _, c := range slices.Concat(p.sentence, p.filters) {
		switch {
		case !c.isSubject(), c.Need == query.Excluded, c.isUnion, c.isAside():
		case h.has(c.terms, p.query.Now):
			matched = appendNew(matched, c.Label())
		case !h.has(p.exact, p.query.Now): // whoever was asked for by name lacks nothing
			missing = appendNew(missing, c.Label())
		}
	}
	return matched, missing
}
