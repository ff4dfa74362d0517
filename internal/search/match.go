package search

import (
	"iter"
	"slices"
	"sync"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/query"
)

// scratch is the working memory of one search.
type scratch struct {
	matches, clause, full, uncounted postings.Set
	counts                           []int32
}

var scratchPool = sync.Pool{New: func() any { return &scratch{} }}

// matcher runs a plan on one layer.
type matcher struct {
	plan  *plan
	layer *layer
	*scratch
}

// matchers yields a matcher for each layer in turn.
func (v *View) matchers(p *plan) iter.Seq[*matcher] {
	return func(yield func(*matcher) bool) {
		m := matcher{plan: p, scratch: scratchPool.Get().(*scratch)}
		defer scratchPool.Put(m.scratch)
		for i := range v.layers {
			if m.layer = &v.layers[i]; !yield(&m) {
				return
			}
		}
	}
}

// match puts the matching ids into m.matches, and adds to the result's count of those with unknown figures.
func (m *matcher) match(found *result) {
	size := len(m.layer.records)
	m.matches = m.matches.Reset(size)
	m.matches.Fill(size)
	m.require(m.plan.sentence...)
	m.layer.addHolders(m.matches, m.plan.exact, m.plan.query.Now)
	m.addNamed()
	m.require(m.plan.filters...)
	m.layer.removeDead(m.matches)
	m.checkFigures(found)
}

// passing returns the live people of a layer who match the plan.
func (p *plan) passing(l *layer) postings.Set {
	m := matcher{plan: p, layer: l, scratch: &scratch{}}
	m.match(&result{})
	return m.matches
}

// matchPartly puts into m.matches those who would match but for some of the required skills.
func (m *matcher) matchPartly() {
	m.match(&result{})
	m.full = append(m.full[:0], m.matches...)
	clear(m.matches)
	for _, c := range m.plan.skills {
		m.layer.addHolders(m.matches, c.terms, m.plan.query.Now)
	}
	m.matches.Subtract(m.full)
	for _, c := range slices.Concat(m.plan.sentence, m.plan.filters) {
		if !slices.Contains(m.plan.skills, c) {
			m.require(c)
		}
	}
	m.layer.removeDead(m.matches)
	m.checkFigures(&result{})
}

func (m *matcher) require(clauses ...*clause) {
	for _, c := range clauses {
		switch {
		case c.figure != nil:
		case c.Need == query.Required:
			m.matches.Intersect(m.layer.holders(c.terms, &m.clause, m.plan.query.Now))
		case c.directOnly != nil:
			m.excludeEach(c)
		case c.Need == query.Excluded:
			m.matches.Subtract(m.layer.holders(c.terms, &m.clause, m.plan.query.Now))
		}
	}
}

// excludeEach applies an exclusion that depends on the weight of each person's evidence.
func (m *matcher) excludeEach(c *clause) {
	for _, s := range m.layer.sources(c.terms) {
		least := factWeight
		if slices.Contains(c.directOnly, s.term) {
			least = directFrom
		}
		for id := range m.matches.From(0) {
			if m.layer.weightIn(&s, id, m.plan.query.Now) >= least {
				m.matches.Remove(id)
			}
		}
	}
}

// checkFigures applies the clauses about figures. They look at each match, so they come last.
func (m *matcher) checkFigures(found *result) {
	for _, c := range m.plan.filters {
		if c.figure == nil {
			continue
		}
		unknown := 0
		for id := range m.matches.From(0) {
			passes, known := c.figure.check(&m.layer.facts[id])
			if !known {
				unknown++
			}
			if !known || !passes {
				m.matches.Remove(id)
			}
		}
		if found.unknown == nil {
			found.unknown = map[*clause]int{}
		}
		found.unknown[c] += unknown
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
	refused := m.layer.table.List(m.plan.refusedName)
	for id := range lists[0].All() {
		if !slices.ContainsFunc(lists[1:], func(list postings.List) bool { return list.Weight(id) == 0 }) && refused.Weight(id) == 0 {
			m.matches.Add(id)
		}
	}
}
