// Package handlers does what the suite's scenarios describe.
package handlers

import (
	"context"
	"time"

	"github.com/devglobe-mcp/devglobe/examples/conformance/generated"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

// Handlers holds a picture and a sound to answer with.
type Handlers struct{ PNG, WAV []byte }

func (h *Handlers) TestSimpleText(context.Context, generated.TestSimpleTextInput) (string, error) {
	return "This is a simple text response for testing.", nil
}

func (h *Handlers) TestImageContent(context.Context, generated.TestImageContentInput) ([]dispatch.Content, error) {
	return []dispatch.Content{dispatch.Image{MIMEType: "image/png", Data: h.PNG}}, nil
}

func (h *Handlers) TestAudioContent(context.Context, generated.TestAudioContentInput) ([]dispatch.Content, error) {
	return []dispatch.Content{dispatch.Audio{MIMEType: "audio/wav", Data: h.WAV}}, nil
}

func (h *Handlers) TestEmbeddedResource(context.Context, generated.TestEmbeddedResourceInput) ([]dispatch.Content, error) {
	return []dispatch.Content{dispatch.Embedded{URI: "test://embedded-resource", MIMEType: "text/plain", Text: "This is an embedded resource content."}}, nil
}

func (h *Handlers) TestMultipleContentTypes(context.Context, generated.TestMultipleContentTypesInput) ([]dispatch.Content, error) {
	return []dispatch.Content{
		dispatch.Text("Multiple content types test:"),
		dispatch.Image{MIMEType: "image/png", Data: h.PNG},
		dispatch.Embedded{URI: "test://mixed-content-resource", MIMEType: "application/json", Text: `{"test":"data","value":123}`},
	}, nil
}

func (h *Handlers) TestErrorHandling(context.Context, generated.TestErrorHandlingInput) (string, error) {
	return "", generated.UpstreamError(0, "This tool intentionally returns an error for testing.")
}

func (h *Handlers) TestToolWithProgress(_ context.Context, _ generated.TestToolWithProgressInput, progress dispatch.Progress) (string, error) {
	for _, done := range []float64{0, 50, 100} {
		progress(done, 100, "")
		time.Sleep(50 * time.Millisecond)
	}
	return "Done.", nil
}

func (h *Handlers) TestLoggingTool(context.Context, generated.TestLoggingToolInput) (string, error) {
	return "Done.", nil
}
