// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// ReadDeveloperInput holds the arguments of developer.
type ReadDeveloperInput struct {
	// A GitHub login, in any case.
	Login string `json:"login"`
}

// ReadDeveloperOutput is the result of developer.
type ReadDeveloperOutput = ProfileResult

// The bounds, defaults and fixed values that the schemas state.
const (
	// The fewest characters in developer.login.
	ReadDeveloperLoginMinLength = 1
	// The most characters in developer.login.
	ReadDeveloperLoginMaxLength = 100
)
