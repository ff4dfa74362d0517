// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// GetDeveloperProfileInput holds the arguments of get_developer_profile.
type GetDeveloperProfileInput struct {
	// A GitHub login, in any case. "@login" and a github.com profile URL work too.
	Login string `json:"login"`
}

// GetDeveloperProfileOutput is the result of get_developer_profile.
type GetDeveloperProfileOutput = ProfileResult

// The bounds, defaults and fixed values that the schemas state.
const (
	// The fewest characters in get_developer_profile.login.
	GetDeveloperProfileLoginMinLength = 1
	// The most characters in get_developer_profile.login.
	GetDeveloperProfileLoginMaxLength = 100
)
