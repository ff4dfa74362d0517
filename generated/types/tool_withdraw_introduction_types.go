// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// WithdrawIntroductionInput holds the arguments of withdraw_introduction.
type WithdrawIntroductionInput struct {
	// The request's id, a UUID, as request_introduction returned it.
	ID string `json:"id"`
	// The login that the request was made with.
	DeveloperLogin string `json:"developerLogin"`
}

// WithdrawIntroductionOutput is the result of withdraw_introduction.
type WithdrawIntroductionOutput struct {
	// A request for an introduction, as the agent that made it may see it.
	Request Introduction `json:"request"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The fewest characters in withdraw_introduction.developerLogin.
	WithdrawIntroductionDeveloperLoginMinLength = 1
	// The most characters in withdraw_introduction.developerLogin.
	WithdrawIntroductionDeveloperLoginMaxLength = 100
)
