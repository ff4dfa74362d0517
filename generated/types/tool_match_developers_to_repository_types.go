// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// MatchDevelopersToRepositoryInput holds the arguments of match_developers_to_repository.
type MatchDevelopersToRepositoryInput struct {
	// A public repository, as owner/name or as a github.com URL.
	Repository string `json:"repository"`
	// The most results to return.
	Limit int `json:"limit,omitzero"`
}

// MatchDevelopersToRepositoryOutput is the result of match_developers_to_repository.
type MatchDevelopersToRepositoryOutput struct {
	// A public repository as GitHub describes it now.
	Repository Repository `json:"repository"`
	// The matching developers, best first.
	Results []Developer `json:"results"`
	// The number of results.
	ResultCount int `json:"resultCount"`
	// What a score is and is not. Pass it on with any score that you show.
	MethodologyDisclaimer string `json:"methodologyDisclaimer"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The fewest characters in match_developers_to_repository.repository.
	MatchDevelopersToRepositoryRepositoryMinLength = 3
	// The most characters in match_developers_to_repository.repository.
	MatchDevelopersToRepositoryRepositoryMaxLength = 300
	// The default of match_developers_to_repository.limit.
	MatchDevelopersToRepositoryLimitDefault = 10
	// The least value of match_developers_to_repository.limit.
	MatchDevelopersToRepositoryLimitMin = 1
	// The greatest value of match_developers_to_repository.limit.
	MatchDevelopersToRepositoryLimitMax = 20
)
