package bridge

import (
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
)

// eventOf describes a forwarded call. Neither the client nor the remote server can put text of its own in it.
func eventOf(method string, request mcp.Request, result mcp.Result, err error, took time.Duration) dispatch.Event {
	event := dispatch.Event{Method: method, Duration: took}
	switch params := request.GetParams().(type) {
	case *mcp.CallToolParamsRaw:
		event.Name = declared(params.Name, generated.ToolNames())
	case *mcp.GetPromptParams:
		event.Name = declared(params.Name, generated.PromptNames())
	case *mcp.ReadResourceParams:
		event.Name = declared(params.URI, generated.ResourceURIs())
	}
	if err != nil {
		event.ErrorCode = dispatch.CodeInvalidRequest // the remote server refused it
	}
	if reply, ok := result.(*mcp.CallToolResult); ok {
		event.ErrorCode, event.ResultCount = errorCodeOf(reply), resultCountOf(reply)
	}
	return event
}

func errorCodeOf(reply *mcp.CallToolResult) dispatch.Code {
	if !reply.IsError {
		return ""
	}
	for _, content := range reply.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			if failure, ok := dispatch.ParseEnvelope([]byte(text.Text)); ok && slices.Contains(generated.ErrorCodes(), failure.Code) {
				return failure.Code
			}
		}
	}
	return dispatch.CodeUnexpected
}

func resultCountOf(reply *mcp.CallToolResult) *int {
	fields, _ := reply.StructuredContent.(map[string]any)
	if count, ok := fields["resultCount"].(float64); ok {
		return new(int(count))
	}
	return nil
}

func declared(name string, names []string) string {
	if slices.Contains(names, name) {
		return name
	}
	return ""
}
