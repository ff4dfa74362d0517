package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/search/query"
)

const (
	mostSuggestions = 4
	mostAttempts    = 12 // each is a search
)

// Suggestion is a looser search that finds someone.
type Suggestion struct {
	Message string
	Query   Query
	Total   int
}

// demand is one thing that a query asks for.
type demand struct {
	name    string
	clauses []clause
	drop    func(*Query) // nil for a condition of the sentence, whose index is that of the demand
}

var filterArguments = []struct {
	name  string
	makes func(query.Kind) bool
	drop  func(*Query)
}{
	{"the language filter", query.Kind.IsSubject, func(q *Query) { q.Language = "" }},
	{"the location filter", query.Kind.IsPlace, func(q *Query) { q.Location = "" }},
	{"the opportunityType filter", func(k query.Kind) bool { return k == query.Opportunity }, func(q *Query) { q.OpportunityType = "" }},
	{"the availableForAgents filter", func(k query.Kind) bool { return k == query.Available }, func(q *Query) { q.AvailableForAgents = false }},
}

// suggest finds what to leave out of a query that matches nobody: first what nobody has, then one more demand,
// and failing that all but one. Each count comes from running the looser query.
func (v *View) suggest(p *plan) []Suggestion {
	demands := p.demands()
	hopeless := make([]bool, len(demands))
	for i, demand := range demands {
		_, total := v.run(&plan{query: p.query, filters: demand.clauses}, nil, 0)
		hopeless[i] = total == 0
	}
	if only, ok := v.try(p, demands, func(i int) bool { return hopeless[i] }); ok {
		return []Suggestion{only}
	}
	for _, dropOne := range []bool{true, false} {
		var found []Suggestion
		for chosen := range min(len(demands), mostAttempts) {
			if hopeless[chosen] {
				continue
			}
			if suggestion, ok := v.try(p, demands, func(i int) bool { return hopeless[i] || (i == chosen) == dropOne }); ok {
				found = append(found, suggestion)
			}
		}
		if len(found) > 0 {
			// The search that finds the fewest has given up the least.
			slices.SortStableFunc(found, func(a, b Suggestion) int { return cmp.Compare(a.Total, b.Total) })
			return found[:min(len(found), mostSuggestions)]
		}
	}
	return nil
}

// try runs the query without some of its demands.
func (v *View) try(p *plan, demands []demand, dropped func(int) bool) (Suggestion, bool) {
	q := p.query
	q.Cursor, q.Text = "", p.reading.Without(dropped)
	var names []string
	for i, demand := range demands {
		if dropped(i) {
			names = append(names, demand.name)
			if demand.drop != nil {
				demand.drop(&q)
			}
		}
	}
	if len(names) == 0 || q.Text == "" && !q.hasFilter() {
		return Suggestion{}, false
	}
	looser, err := v.plan(q)
	if err != nil {
		return Suggestion{}, false
	}
	_, total := v.run(looser, nil, 0)
	return Suggestion{Message: "Leave out " + strings.Join(names, " and ") + ".", Query: q, Total: total}, total > 0
}

func (p *plan) demands() []demand {
	var demands []demand
	for i, condition := range p.reading.Conditions {
		said := strconv.Quote(p.reading.Text[condition.Start:condition.End])
		demands = append(demands, demand{name: said, clauses: p.sentence[i : i+1]})
	}
	for _, argument := range filterArguments {
		clauses := slices.DeleteFunc(slices.Clone(p.filters), func(c clause) bool { return !argument.makes(c.Kind()) })
		if len(clauses) > 0 {
			demands = append(demands, demand{name: argument.name, clauses: clauses, drop: argument.drop})
		}
	}
	return demands
}
