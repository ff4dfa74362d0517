package search

import (
	"slices"
	"sync"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// scratch is the working memory of one search.
type scratch struct {
	matches, clause, named postings.Set
}

var scratchPool = sync.Pool{New: func() any { return &scratch{} }}

// matcher runs a plan on one layer.
type matcher struct {
	plan  *plan
	layer *layer
	*scratch
}

// source is a term that the layer has, with its list.
type source struct {
	term postings.Term
	list postings.List
}

func (m *matcher) sources(terms []postings.Term) []source {
	var sources []source
	for _, t := range terms {
		if list := m.layer.table.List(t); len(list) > 0 {
			sources = append(sources, source{t, list})
		}
	}
	return sources
}

// match puts the matching ids into m.matches, and counts them.
func (m *matcher) match() int {
	size := len(m.layer.records)
	m.matches = m.matches.Reset(size)
	m.matches.Fill(size)
	m.require(m.plan.sentence)
	m.addAll(m.matches, m.sources(m.plan.exact))
	m.addNamed()
	m.require(m.plan.filters)
	m.layer.removeDead(m.matches)
	return m.matches.Len()
}

func (m *matcher) require(clauses []clause) {
	for i := range clauses {
		if ids := m.union(m.sources(clauses[i].terms)); clauses[i].Excluded {
			m.matches.Subtract(ids)
		} else {
			m.matches.Intersect(ids)
		}
	}
}

// union returns the ids that any of the sources has. The caller must not change them.
func (m *matcher) union(sources []source) postings.Set {
	if len(sources) == 1 {
		if ids := m.readySet(sources[0].term); ids != nil {
			return ids
		}
	}
	m.clause = m.clause.Reset(len(m.layer.records))
	m.addAll(m.clause, sources)
	return m.clause
}

func (m *matcher) readySet(t postings.Term) postings.Set {
	if expires(t) {
		return nil
	}
	return m.layer.table.Set(t)
}

func (m *matcher) addAll(ids postings.Set, sources []source) {
	for _, source := range sources {
		if ready := m.readySet(source.term); ready != nil {
			ids.Union(ready)
			continue
		}
		for _, entry := range source.list {
			if !m.layer.lapsed(source.term, entry.ID(), m.plan.query.Now) {
				ids.Add(entry.ID())
			}
		}
	}
}

// addNamed adds the people who have every word of the text in their name or login.
func (m *matcher) addNamed() {
	lists := make([]postings.List, len(m.plan.nameWords))
	for i, word := range m.plan.nameWords {
		if lists[i] = m.layer.table.List(term(nameField, word)); len(lists[i]) == 0 {
			return
		}
	}
	if len(lists) == 0 {
		return
	}
	slices.SortFunc(lists, func(a, b postings.List) int { return len(a) - len(b) })
	for _, entry := range lists[0] {
		lacksWord := func(list postings.List) bool {
			_, found := slices.BinarySearch(list, entry)
			return !found
		}
		if !slices.ContainsFunc(lists[1:], lacksWord) {
			m.matches.Add(entry.ID())
		}
	}
}
