// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// GetIntroductionStatusInput holds the arguments of get_introduction_status.
type GetIntroductionStatusInput struct {
	// The request's id, a UUID, as request_introduction returned it.
	ID string `json:"id"`
	// The login that the request was made with.
	DeveloperLogin string `json:"developerLogin"`
}

// GetIntroductionStatusOutput is the result of get_introduction_status.
type GetIntroductionStatusOutput struct {
	// A request for an introduction, as the agent that made it may see it.
	Request Introduction `json:"request"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The fewest characters in get_introduction_status.developerLogin.
	GetIntroductionStatusDeveloperLoginMinLength = 1
	// The most characters in get_introduction_status.developerLogin.
	GetIntroductionStatusDeveloperLoginMaxLength = 100
)
