// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// ReadTemplateInput holds the arguments of template.
type ReadTemplateInput struct {
	// Any id.
	ID string `json:"id"`
}

// ReadTemplateOutput is the result of template.
type ReadTemplateOutput struct {
	// The id in the URI.
	ID string `json:"id"`
	// Always true.
	TemplateTest bool `json:"templateTest"`
	// A text that holds the id.
	Data string `json:"data"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The most characters in template.id.
	ReadTemplateIDMaxLength = 100
)
