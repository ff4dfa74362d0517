package search

import (
	"slices"
	"sync"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// scratch is the working memory of one search.
type scratch struct {
	matches, clause postings.Set
}

var scratchPool = sync.Pool{New: func() any { return &scratch{} }}

// matcher runs a plan on one layer.
type matcher struct {
	plan  *plan
	layer *layer
	*scratch
}

// match puts the matching ids into m.matches, and counts them.
func (m *matcher) match() int {
	size := len(m.layer.records)
	m.matches = m.matches.Reset(size)
	m.matches.Fill(size)
	m.require(m.plan.sentence)
	m.layer.addHolders(m.matches, m.plan.exact, m.plan.query.Now)
	m.addNamed()
	m.require(m.plan.filters)
	m.layer.removeDead(m.matches)
	return m.matches.Len()
}

func (m *matcher) require(clauses []clause) {
	for i := range clauses {
		if ids := m.layer.holders(clauses[i].terms, &m.clause, m.plan.query.Now); clauses[i].Excluded {
			m.matches.Subtract(ids)
		} else {
			m.matches.Intersect(ids)
		}
	}
}

// addNamed adds the people who have every word of the text in their name or login.
func (m *matcher) addNamed() {
	lists := make([]postings.List, len(m.plan.nameWords))
	for i, word := range m.plan.nameWords {
		if lists[i] = m.layer.table.List(term(nameField, word)); lists[i].Len() == 0 {
			return
		}
	}
	if len(lists) == 0 {
		return
	}
	slices.SortFunc(lists, func(a, b postings.List) int { return a.Len() - b.Len() })
	for id := range lists[0].All() {
		if !slices.ContainsFunc(lists[1:], func(list postings.List) bool { return list.Weight(id) == 0 }) {
			m.matches.Add(id)
		}
	}
}
