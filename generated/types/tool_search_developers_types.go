// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// SearchDevelopersInput holds the arguments of search_developers.
type SearchDevelopersInput struct {
	// Skills, a name or a login, and perhaps a place, in plain words. It may be left out when a filter
	// is given.
	Query string `json:"query,omitzero"`
	// Only people in this city, region or country, in any language.
	Location string `json:"location,omitzero"`
	// Only people who use this programming language. Aliases such as "golang" work, and a list means
	// any of them.
	Language string `json:"language,omitzero"`
	// Only people who currently say that they are open to this kind of opportunity.
	OpportunityType OpportunityType `json:"opportunityType,omitzero"`
	// When true, only people who accept introduction requests from agents.
	AvailableForAgents bool `json:"availableForAgents,omitzero"`
	// The most results to return.
	Limit int `json:"limit,omitzero"`
	// The nextCursor of the previous page. Send the same query and filters with it.
	Cursor string `json:"cursor,omitzero"`
}

// SearchDevelopersOutput is the result of search_developers.
type SearchDevelopersOutput struct {
	// The matching developers, best first.
	Results []Developer `json:"results"`
	// The number of results on this page.
	ResultCount int `json:"resultCount"`
	// The number of developers who match, on all pages.
	TotalMatches int `json:"totalMatches"`
	// Present when there is another page. Send it as cursor.
	NextCursor string `json:"nextCursor,omitzero"`
	// How the query and filters were read.
	Interpretation SearchDevelopersInterpretation `json:"interpretation"`
	// When nothing matches, what to relax and how many that would find.
	Suggestions []Suggestion `json:"suggestions,omitzero"`
	// What a score is and is not. Pass it on with any score that you show.
	MethodologyDisclaimer string `json:"methodologyDisclaimer"`
}

// SearchDevelopersInterpretation is how the query and filters were read.
type SearchDevelopersInterpretation struct {
	// The skills and words that were searched for. Each is required, and one may hold alternatives, as
	// in "Go or Rust".
	Skills []string `json:"skills"`
	// The places that the results were limited to.
	Places []string `json:"places"`
	// Anything else that shaped the search, such as a corrected spelling.
	Notes []string `json:"notes"`
}

// Suggestion is an item of search_developers.suggestions.
type Suggestion struct {
	// What to change.
	Message string `json:"message"`
	// The changed search, ready to send.
	Arguments SuggestedSearch `json:"arguments"`
	// The number of developers that the changed search finds.
	TotalMatches int `json:"totalMatches"`
}

// SuggestedSearch is the changed search, ready to send.
type SuggestedSearch struct {
	// What is left of the query.
	Query string `json:"query,omitzero"`
	// The location filter, if it stays.
	Location string `json:"location,omitzero"`
	// The language filter, if it stays.
	Language string `json:"language,omitzero"`
	// The opportunity filter, if it stays.
	OpportunityType OpportunityType `json:"opportunityType,omitzero"`
	// The availability filter, if it stays.
	AvailableForAgents bool `json:"availableForAgents,omitzero"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The most characters in search_developers.query.
	SearchDevelopersQueryMaxLength = 200
	// The most characters in search_developers.location.
	SearchDevelopersLocationMaxLength = 100
	// The most characters in search_developers.language.
	SearchDevelopersLanguageMaxLength = 50
	// The default of search_developers.availableForAgents.
	SearchDevelopersAvailableForAgentsDefault = false
	// The default of search_developers.limit.
	SearchDevelopersLimitDefault = 10
	// The least value of search_developers.limit.
	SearchDevelopersLimitMin = 1
	// The greatest value of search_developers.limit.
	SearchDevelopersLimitMax = 20
	// The most characters in search_developers.cursor.
	SearchDevelopersCursorMaxLength = 200
	// The default of search_developers.suggestions[].arguments.availableForAgents.
	SuggestedSearchAvailableForAgentsDefault = false
)
