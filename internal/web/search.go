package web

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
)

// exampleSearches show what kinds of query there are.
var exampleSearches = []string{"TypeScript maintainers in Germany", "machine learning in Canada", "golang and kubernetes", "Rust compilers"}

type searchPage struct {
	Input    generated.SearchDevelopersInput
	Types    []generated.OpportunityType
	Examples []string
	Listed   int

	// After a search, one of these is set.
	Output *generated.SearchDevelopersOutput
	Fault  string
}

func (p *Pages) search(v *visit) error {
	page := searchPage{
		Input:    v.searchInput(),
		Types:    generated.OpportunityTypeValues(),
		Examples: exampleSearches,
		Listed:   p.config.Index.View().Len(),
	}
	if searchAddress(page.Input) == "/?" {
		return p.render(v, http.StatusOK, "home", "Find open-source developers", page)
	}
	title := cmp.Or(page.Input.Query, "Search")
	result, err := p.call(v.r.Context(), generated.ToolSearchDevelopers, page.Input)
	if failure, ok := errors.AsType[*dispatch.Error](err); ok && failure.Code == generated.CodeInvalidRequest {
		page.Fault = failure.Message
		if page.Input.Cursor != "" {
			page.Fault = "This address does not lead to a page of that search. Start again from the first page."
		}
		return p.render(v, failure.Status, "results", title, page)
	}
	if err != nil {
		return err
	}
	page.Output = result.Value.(*generated.SearchDevelopersOutput)
	return p.render(v, http.StatusOK, "results", title, page)
}

func (v *visit) searchInput() generated.SearchDevelopersInput {
	return generated.SearchDevelopersInput{
		Query:              strings.TrimSpace(v.query("q")),
		Location:           strings.TrimSpace(v.query("location")),
		Language:           strings.TrimSpace(v.query("language")),
		OpportunityType:    generated.OpportunityType(v.query("opportunity")),
		AvailableForAgents: v.query("available") != "",
		Cursor:             v.query("cursor"),
	}
}

// searchAddress is the reverse of [visit.searchInput].
func searchAddress(input generated.SearchDevelopersInput) string {
	query := url.Values{
		"q": {input.Query}, "location": {input.Location}, "language": {input.Language},
		"opportunity": {string(input.OpportunityType)}, "cursor": {input.Cursor},
	}
	if input.AvailableForAgents {
		query.Set("available", "on")
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return "/?" + query.Encode()
}

// At is the address of another page of the same search.
func (page searchPage) At(cursor string) string {
	page.Input.Cursor = cursor
	return searchAddress(page.Input)
}

// Suggested is the address of a search that the tool suggests.
func (searchPage) Suggested(suggestion generated.Suggestion) string {
	return searchAddress(generated.SearchDevelopersInput(suggestion.Arguments))
}
