package search

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrEmptyQuery refuses a search that asks for nothing.
var ErrEmptyQuery = errors.New(`give a query, such as "Rust maintainers", or at least one filter`)

// Query is one search. Each field from Location to ActiveWithinDays belongs to a row of [filters].
type Query struct {
	Text string

	Location                   string
	WithinKm                   int
	UTCOffsetMin, UTCOffsetMax *float64
	Language                   string
	Must, Prefer, Exclude      []string
	ExcludeLogins              []string
	OpportunityType            string
	AvailableForAgents         bool
	MaxFollowers               *int
	ActiveWithinDays           int

	GroupBy    Grouping
	Limit      int       // at least 1
	MaxResults int       // how far the pages go; 0 is to the end
	Cursor     string    // the NextCursor of the page before
	Now        time.Time // preferences that have expired by then do not count
}

// Page is the answer to a query.
type Page struct {
	Matches        []Match
	Total          int    // on all pages
	NextCursor     string // empty on the last page
	Interpretation Interpretation
	NearMisses     []Match      // people with some of the required skills, to fill a first page
	Suggestions    []Suggestion // only when nobody matches
	Groups         []Group      // of all matches, by Query.GroupBy
	Ungrouped      int
}

// Match is a developer with the evidence that they fit.
type Match struct {
	Developer
	Why              []string
	Matched, Missing []string // the skills that were asked for
}

// Search finds the people who fit a query: those with the strongest evidence first, and among equals by score.
// An error is a mistake in the query, and says what to change.
func (v *View) Search(q Query) (Page, error) {
	q.Text, q.Location, q.Language = strings.TrimSpace(q.Text), strings.TrimSpace(q.Location), strings.TrimSpace(q.Language)
	if q.Text == "" && !q.hasFilter() {
		return Page{}, ErrEmptyQuery
	}
	after, err := readCursor(&q)
	if err != nil {
		return Page{}, err
	}
	p, err := v.plan(q)
	if err != nil {
		return Page{}, err
	}
	found := v.runPage(p, after)
	page := Page{Total: found.total, Interpretation: p.interpretation(found.unknown)}
	page.Groups, page.Ungrouped = largestGroups(found.groups), found.ungrouped
	if len(found.hits) > q.Limit {
		found.hits = found.hits[:q.Limit]
		page.NextCursor = writeCursor(&q, found.hits[q.Limit-1])
	} else if q.MaxResults > 0 && found.total > q.MaxResults {
		page.Interpretation.Notes = append(page.Interpretation.Notes,
			fmt.Sprintf("A search stops at its first %d results, except for an agent with a token. Narrow it to see other people.", q.MaxResults))
	}
	page.Matches = v.explain(p, found.hits)
	if after == nil && found.total < q.Limit {
		page.NearMisses = v.explain(p, v.nearMisses(p, q.Limit-found.total))
	}
	if found.total == 0 {
		page.Suggestions = v.suggest(p)
	}
	return page, nil
}

// runPage finds the hits of a page, and one more if there is another page.
func (v *View) runPage(p *plan, after *cursor) result {
	limit, most := p.query.Limit+1, p.query.MaxResults
	if most == 0 {
		return v.run(p, after, limit)
	}
	if after == nil {
		return v.run(p, nil, min(limit, most))
	}
	// Anyone can write a cursor, so how far it has come is counted here and not taken from it.
	found := v.run(p, nil, most)
	found.hits = slices.DeleteFunc(found.hits, func(h hit) bool { return !after.precedes(h) })
	return found
}

// result is what running a plan gives.
type result struct {
	hits      []hit
	total     int
	unknown   map[*clause]int // how many people a clause left out only for want of a figure
	groups    []Group
	ungrouped int
}

// run counts the matches of a plan and returns the best that come after a cursor. With a limit of 0 it only counts.
func (v *View) run(p *plan, after *cursor, limit int) (found result) {
	for m := range v.matchers(p) {
		m.match(&found)
		count := m.matches.Len()
		found.total += count
		if count == 0 || limit == 0 {
			continue
		}
		found.hits = m.layer.appendBest(found.hits, &p.ranking, m.matches, after, limit)
		if p.query.GroupBy != "" {
			groups, ungrouped := m.countGroups()
			found.groups, found.ungrouped = mergeGroups(found.groups, groups), found.ungrouped+ungrouped
		}
	}
	found.hits = best(found.hits, limit)
	return found
}

// nearMisses finds the best of the people who pass every filter, and have some but not all of the required skills.
func (v *View) nearMisses(p *plan, limit int) (hits []hit) {
	if len(p.skills) < 2 {
		return nil
	}
	for m := range v.matchers(p) {
		m.matchPartly()
		hits = m.layer.appendBest(hits, &p.ranking, m.matches, nil, limit)
	}
	return best(hits, limit)
}

func best(hits []hit, limit int) []hit {
	slices.SortFunc(hits, compareHits)
	return hits[:min(len(hits), limit)]
}

// explain gives each hit its reasons.
func (v *View) explain(p *plan, hits []hit) []Match {
	analyser := analyserPool.Get().(*analyser)
	defer analyserPool.Put(analyser)
	matches := make([]Match, len(hits))
	for i, h := range hits {
		match := &matches[i]
		match.Developer = v.developer(h.position)
		match.Why = analyser.why(h.position, &match.Developer, p.cited(h, &match.Developer), p.query.Now)
		match.Matched, match.Missing = p.skillsOf(h)
	}
	return matches
}
