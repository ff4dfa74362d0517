package handlers

import (
	"context"
	"slices"
	"time"

	"github.com/devglobe-mcp/devglobe/gen/caller"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/search"
)

const (
	mostAnonymousResults = 500 // so that one search does not hand out the directory
	mostBriefReasons     = 3
	longestResultBio     = 160
)

// SearchDevelopers finds the developers who fit a query and its filters.
func (h *Handlers) SearchDevelopers(ctx context.Context, in generated.SearchDevelopersInput) (*generated.SearchDevelopersOutput, error) {
	query := queryOf(&in)
	query.Now = h.Now()
	if caller.From(ctx).Anonymous() {
		query.MaxResults = mostAnonymousResults
	}
	page, err := h.Index.View().Search(query)
	if err != nil {
		return nil, generated.InvalidRequest("Cannot search: %v.", err)
	}
	out := &generated.SearchDevelopersOutput{
		Results:               h.searchResults(page.Matches, in.Detail, query.Now),
		ResultCount:           len(page.Matches),
		TotalMatches:          page.Total,
		NextCursor:            page.NextCursor,
		Interpretation:        generated.SearchDevelopersInterpretation(page.Interpretation),
		NearMisses:            h.searchResults(page.NearMisses, in.Detail, query.Now),
		MethodologyDisclaimer: generated.MethodologyDisclaimer,
	}
	for _, s := range page.Suggestions {
		arguments := argumentsOf(&s.Query)
		if in.Detail == generated.DetailBrief {
			arguments.Detail = in.Detail
		}
		out.Suggestions = append(out.Suggestions, generated.Suggestion{Message: s.Message, Arguments: arguments, TotalMatches: s.Total})
	}
	if in.GroupBy != "" {
		out.Groups, out.Ungrouped = make([]generated.Group, len(page.Groups)), &page.Ungrouped
		for i, group := range page.Groups {
			out.Groups[i] = generated.Group{Key: clip(group.Key, longestLabel), Name: clip(group.Name, longestLabel), Count: group.Count}
		}
	}
	return out, nil
}

func (h *Handlers) searchResults(matches []search.Match, detail generated.Detail, now time.Time) (results []generated.SearchResult) {
	results = slices.Grow(results, len(matches))
	for i := range matches {
		m := &matches[i]
		d := h.developer(&m.Developer, m.Why, now)
		// With a nil list, the dispatcher would copy every result to fill it in.
		result := generated.SearchResult{Matched: append([]string{}, m.Matched...), Missing: append([]string{}, m.Missing...)}
		result.Login, result.Name, result.Location = d.Login, d.Name, d.Location
		result.WhyMatched, result.AvailableForAgents = d.WhyMatched, d.AvailableForAgents
		if detail == generated.DetailBrief {
			result.WhyMatched = atMost(d.WhyMatched, mostBriefReasons)
		} else {
			result.ProfileURL, result.Bio, result.TopLanguage = d.ProfileURL, clip(m.Bio, longestResultBio), d.TopLanguage
			result.Countries = append([]string{}, d.Countries...) // sent even when empty
			result.Score, result.GlobalRank, result.PublicEvidence = d.Score, d.GlobalRank, d.PublicEvidence
			result.DataFreshness, result.OpportunityPreferences = &d.DataFreshness, d.OpportunityPreferences
			result.MethodologyDisclaimer = d.MethodologyDisclaimer
		}
		results = append(results, result)
	}
	return results
}

func queryOf(in *generated.SearchDevelopersInput) search.Query {
	return search.Query{
		Text: in.Query, Must: in.Must, Prefer: in.Prefer, Exclude: in.Exclude, ExcludeLogins: in.ExcludeLogins, Language: in.Language,
		Location: in.Location, WithinKm: in.WithinKm, UTCOffsetMin: in.UTCOffsetMin, UTCOffsetMax: in.UTCOffsetMax,
		OpportunityType: string(in.OpportunityType), AvailableForAgents: in.AvailableForAgents,
		MaxFollowers: in.MaxFollowers, ActiveWithinDays: in.ActiveWithinDays,
		GroupBy: search.Grouping(in.GroupBy), Limit: in.Limit, Cursor: in.Cursor,
	}
}

// argumentsOf is the reverse of [queryOf], for the criteria.
func argumentsOf(q *search.Query) generated.SuggestedSearch {
	return generated.SuggestedSearch{
		Query: q.Text, Must: q.Must, Prefer: q.Prefer, Exclude: q.Exclude, ExcludeLogins: q.ExcludeLogins, Language: q.Language,
		Location: q.Location, WithinKm: q.WithinKm, UTCOffsetMin: q.UTCOffsetMin, UTCOffsetMax: q.UTCOffsetMax,
		OpportunityType: generated.OpportunityType(q.OpportunityType), AvailableForAgents: q.AvailableForAgents,
		MaxFollowers: q.MaxFollowers, ActiveWithinDays: q.ActiveWithinDays, GroupBy: generated.GroupBy(q.GroupBy),
	}
}
