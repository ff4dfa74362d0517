// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// ListIntroductionsInput holds the arguments of list_introductions.
type ListIntroductionsInput struct {
	// Only those to this login.
	DeveloperLogin string `json:"developerLogin,omitzero"`
	// Only those with this status.
	Status IntroductionStatus `json:"status,omitzero"`
	// The most to return.
	Limit int `json:"limit,omitzero"`
	// The nextCursor of the previous page.
	Cursor string `json:"cursor,omitzero"`
}

// ListIntroductionsOutput is the result of list_introductions.
type ListIntroductionsOutput struct {
	// The requests, newest first.
	Requests []Introduction `json:"requests"`
	// The number of requests on this page.
	ResultCount int `json:"resultCount"`
	// Present when there is another page. Send it as cursor, with the same filters.
	NextCursor string `json:"nextCursor,omitzero"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The fewest characters in list_introductions.developerLogin.
	ListIntroductionsDeveloperLoginMinLength = 1
	// The most characters in list_introductions.developerLogin.
	ListIntroductionsDeveloperLoginMaxLength = 100
	// The default of list_introductions.limit.
	ListIntroductionsLimitDefault = 20
	// The least value of list_introductions.limit.
	ListIntroductionsLimitMin = 1
	// The greatest value of list_introductions.limit.
	ListIntroductionsLimitMax = 100
	// The most characters in list_introductions.cursor.
	ListIntroductionsCursorMaxLength = 200
)
