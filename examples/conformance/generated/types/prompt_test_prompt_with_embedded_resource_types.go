// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// EmbedPromptInput holds the arguments of test_prompt_with_embedded_resource.
type EmbedPromptInput struct {
	// The URI to give the resource.
	ResourceURI string `json:"resourceUri"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The most characters in test_prompt_with_embedded_resource.resourceUri.
	EmbedPromptResourceURIMaxLength = 200
)
