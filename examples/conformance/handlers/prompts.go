package handlers

import (
	"context"

	"github.com/devglobe-mcp/devglobe/examples/conformance/generated"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

func (h *Handlers) EmbedPrompt(_ context.Context, in generated.EmbedPromptInput) ([]dispatch.Message, error) {
	return []dispatch.Message{
		{Content: dispatch.Embedded{URI: in.ResourceURI, MIMEType: "text/plain", Text: "Embedded resource content for testing."}},
		{Content: dispatch.Text("Please process the embedded resource above.")},
	}, nil
}

func (h *Handlers) ContextPrompt(ctx context.Context, _ generated.ContextPromptInput, ask generated.ContextPromptQuestions) ([]dispatch.Message, error) {
	answer, err := ask.UserContext(ctx)
	return []dispatch.Message{{Content: dispatch.Text("Context: " + dispatch.Quote(answer.Context))}}, err
}

func (h *Handlers) CompleteWord(_ context.Context, in dispatch.Completion) ([]string, error) {
	return in.Matching([]string{"paris", "park", "party"}), nil
}
