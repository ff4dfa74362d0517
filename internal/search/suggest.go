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
	mostCounts      = 64 // bounds the work: each attempt counts once for each demand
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

// suggest finds the least that can be left out of a query that matches nobody. Each count comes from running the looser query.
func (v *View) suggest(p *plan) []Suggestion {
	demands := p.demands()
	var tried [][]bool
	var found []Suggestion
	for first := range demands {
		if first*len(demands) >= mostCounts {
			break
		}
		dropped := v.unmet(p, demands, first)
		if slices.ContainsFunc(tried, func(other []bool) bool { return slices.Equal(other, dropped) }) {
			continue
		}
		tried = append(tried, dropped)
		if suggestion, ok := v.try(p, demands, dropped); ok {
			found = append(found, suggestion)
		}
	}
	// The search that finds the fewest has given up the least.
	slices.SortStableFunc(found, func(a, b Suggestion) int { return cmp.Compare(a.Total, b.Total) })
	return found[:min(len(found), mostSuggestions)]
}

// unmet goes round the demands from one of them, and marks each that nobody meets together with those kept so far.
func (v *View) unmet(p *plan, demands []demand, first int) []bool {
	dropped := make([]bool, len(demands))
	var kept []clause
	for step := range demands {
		i := (first + step) % len(demands)
		with := slices.Concat(kept, demands[i].clauses)
		if _, total := v.run(&plan{query: p.query, filters: with}, nil, 0); total > 0 {
			kept = with
		} else {
			dropped[i] = true
		}
	}
	return dropped
}

// try runs the query without some of its demands.
func (v *View) try(p *plan, demands []demand, dropped []bool) (Suggestion, bool) {
	q := p.query
	q.Cursor, q.Text = "", p.reading.Without(dropped)
	var names []string
	for i, demand := range demands {
		if dropped[i] {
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
	if err != nil || p.asksWhatOrWhere() && !looser.asksWhatOrWhere() {
		return Suggestion{}, false
	}
	_, total := v.run(looser, nil, 0)
	return Suggestion{Message: "Leave out " + strings.Join(names, " and ") + ".", Query: q, Total: total}, total > 0
}

// asksWhatOrWhere reports whether a skill, a name or a place is required. A suggestion without any is another search altogether.
func (p *plan) asksWhatOrWhere() bool {
	return slices.ContainsFunc(slices.Concat(p.sentence, p.filters), func(c clause) bool {
		return !c.Excluded && (c.Kind().IsSubject() || c.Kind().IsPlace())
	})
}

func (p *plan) demands() []demand {
	var demands []demand
	for i, condition := range p.reading.Conditions {
		name := strconv.Quote(condition.Label())
		if condition.Excluded {
			name = "the exclusion of " + name
		}
		demands = append(demands, demand{name: name, clauses: p.sentence[i : i+1]})
	}
	for _, argument := range filterArguments {
		clauses := slices.DeleteFunc(slices.Clone(p.filters), func(c clause) bool { return !argument.makes(c.Kind()) })
		if len(clauses) > 0 {
			demands = append(demands, demand{name: argument.name, clauses: clauses, drop: argument.drop})
		}
	}
	return demands
}
