// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// ContextPromptInput holds the arguments of test_input_required_result_prompt.
type ContextPromptInput struct{}

// ContextPromptUserContextAnswer is the answer to the question user_context of
// test_input_required_result_prompt.
type ContextPromptUserContextAnswer struct {
	// What it is about.
	Context string `json:"context"`
}
