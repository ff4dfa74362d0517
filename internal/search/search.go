package search

import (
	"errors"
	"slices"
	"strings"
	"time"
)

// ErrEmptyQuery refuses a search that asks for nothing.
var ErrEmptyQuery = errors.New(`give a query, such as "Rust maintainers", or at least one filter`)

// Query is one search. Every filter that is set must hold.
type Query struct {
	Text               string
	Location           string
	Language           string
	OpportunityType    string
	AvailableForAgents bool

	Limit  int       // at least 1
	Cursor string    // the NextCursor of the page before
	Now    time.Time // preferences that have expired by then do not count
}

func (q *Query) hasFilter() bool {
	return q.Location != "" || q.Language != "" || q.OpportunityType != "" || q.AvailableForAgents
}

// Page is the answer to a query.
type Page struct {
	Matches        []Match
	Total          int    // on all pages
	NextCursor     string // empty on the last page
	Interpretation Interpretation
	Suggestions    []Suggestion // only when nobody matches
}

// Match is a developer with the evidence that they fit.
type Match struct {
	Developer
	Why []string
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
	plan, err := v.plan(q)
	if err != nil {
		return Page{}, err
	}
	// One hit more than the page holds shows whether there is another page.
	hits, total := v.run(plan, after, q.Limit+1)
	page := Page{Total: total, Interpretation: plan.interpretation()}
	if len(hits) > q.Limit {
		hits = hits[:q.Limit]
		page.NextCursor = writeCursor(&q, hits[len(hits)-1])
	}
	page.Matches = make([]Match, len(hits))
	analyser := analyserPool.Get().(*analyser)
	defer analyserPool.Put(analyser)
	for i, hit := range hits {
		match := &page.Matches[i]
		match.Developer = v.developer(hit.position)
		match.Why = analyser.why(hit.position, &match.Developer, plan.cited(hit), q.Now)
	}
	if total == 0 {
		page.Suggestions = v.suggest(plan)
	}
	return page, nil
}

// run counts the matches of a plan and returns the best that come after a cursor.
func (v *View) run(p *plan, after *cursor, limit int) (hits []hit, total int) {
	scratch := scratchPool.Get().(*scratch)
	defer scratchPool.Put(scratch)
	for i := range v.layers {
		matcher := matcher{plan: p, layer: &v.layers[i], scratch: scratch}
		count := matcher.match()
		total += count
		if count > 0 && limit > 0 {
			hits = matcher.layer.appendBest(hits, &p.ranking, matcher.matches, after, limit)
		}
	}
	slices.SortFunc(hits, compareHits)
	return hits[:min(len(hits), limit)], total
}
