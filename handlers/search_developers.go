package handlers

import (
	"context"

	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/search"
)

// SearchDevelopers finds the developers who fit a query and its filters.
func (h *Handlers) SearchDevelopers(_ context.Context, in generated.SearchDevelopersInput) (*generated.SearchDevelopersOutput, error) {
	now := h.Now()
	page, err := h.Index.View().Search(search.Query{
		Text:               in.Query,
		Location:           in.Location,
		Language:           in.Language,
		OpportunityType:    string(in.OpportunityType),
		AvailableForAgents: in.AvailableForAgents,
		Limit:              in.Limit,
		Cursor:             in.Cursor,
		Now:                now,
	})
	if err != nil {
		return nil, generated.InvalidRequest("Cannot search: %v.", err)
	}
	out := &generated.SearchDevelopersOutput{
		Results:               h.developers(page.Matches, now),
		ResultCount:           len(page.Matches),
		TotalMatches:          page.Total,
		NextCursor:            page.NextCursor,
		Interpretation:        generated.SearchDevelopersInterpretation(page.Interpretation),
		MethodologyDisclaimer: generated.MethodologyDisclaimer,
	}
	for _, suggestion := range page.Suggestions {
		out.Suggestions = append(out.Suggestions, generated.Suggestion{
			Message: suggestion.Message,
			Arguments: generated.SuggestedSearch{
				Query:              suggestion.Query.Text,
				Location:           suggestion.Query.Location,
				Language:           suggestion.Query.Language,
				OpportunityType:    generated.OpportunityType(suggestion.Query.OpportunityType),
				AvailableForAgents: suggestion.Query.AvailableForAgents,
			},
			TotalMatches: suggestion.Total,
		})
	}
	return out, nil
}
