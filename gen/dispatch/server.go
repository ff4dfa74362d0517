package dispatch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
	"github.com/devglobe-mcp/devglobe/gen/internal/splice"
)

const (
	methodCallTool = "tools/call"

	// From this protocol version on, a result must say that it is complete.
	firstVersionWithResultType = "2026-07-28"

	// Lists change only with a new build of the server.
	cacheLifetime = 5 * time.Minute

	maxEchoedURI = 512
)

// Server returns the MCP server, to be run on any transport of the SDK.
func (d *Dispatcher) Server() *mcp.Server { return d.server }

func (d *Dispatcher) buildServer() error {
	d.server = mcp.NewServer(
		&mcp.Implementation{Name: d.spec.Name, Title: d.spec.Title, Version: d.spec.Version},
		&mcp.ServerOptions{Instructions: d.spec.Instructions, Capabilities: d.capabilities(), SetCacheable: d.setCacheable},
	)
	d.server.AddReceivingMiddleware(d.intercept)
	for _, tool := range d.tools {
		d.server.AddTool(tool.listing, nil) // intercept answers before the SDK looks for a handler.
	}
	for _, prompt := range d.spec.Prompts {
		if err := d.addPrompt(prompt); err != nil {
			return fmt.Errorf("prompt %s: %w", prompt.Name, err)
		}
	}
	for _, resource := range d.spec.Resources {
		d.addResource(resource)
	}
	return nil
}

// capabilities promises no change notifications, so the SDK holds no stream open for them.
func (d *Dispatcher) capabilities() *mcp.ServerCapabilities {
	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}
	if len(d.spec.Prompts) > 0 {
		capabilities.Prompts = &mcp.PromptCapabilities{}
	}
	if len(d.spec.Resources) > 0 {
		capabilities.Resources = &mcp.ResourceCapabilities{}
	}
	return capabilities
}

func (d *Dispatcher) setCacheable(_ context.Context, request mcp.Request, cache *mcp.Cacheable) {
	if read, ok := request.(*mcp.ReadResourceRequest); ok && d.resource(read.Params.URI).Read != nil {
		*cache = mcp.Cacheable{CacheScope: "private"}
		return
	}
	*cache = mcp.Cacheable{TTLMs: int(cacheLifetime.Milliseconds()), CacheScope: "public"}
}

// intercept answers tool calls, and passes every other method on.
func (d *Dispatcher) intercept(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
		// Handlers have their own guard. This one is for the SDK and the Options.
		panicked := recovered(func() error {
			if call, ok := request.(*mcp.CallToolRequest); ok {
				result, err = d.answer(ctx, call)
			} else {
				result, err = d.pass(ctx, method, request, next)
			}
			return nil
		})
		if panicked != nil {
			d.options.Logger.ErrorContext(ctx, "call failed", "name", method, "error", panicked)
			return nil, protocolError(d.unexpected())
		}
		return result, err
	}
}

// pass lets the SDK answer a method, and observes it.
func (d *Dispatcher) pass(ctx context.Context, method string, request mcp.Request, next mcp.MethodHandler) (result mcp.Result, err error) {
	start := time.Now()
	name, err := d.subject(request)
	if err == nil {
		result, err = next(ctx, method, request)
	}
	d.observe(ctx, start, Event{Method: method, Name: name, ErrorCode: protocolErrorCode(err)})
	return result, err
}

// subject returns the prompt's name or the resource's URI that a request
// is about. It refuses unknown ones itself, as the SDK would echo them whole.
func (d *Dispatcher) subject(request mcp.Request) (string, error) {
	switch request := request.(type) {
	case *mcp.GetPromptRequest:
		var names []string
		for _, prompt := range d.spec.Prompts {
			names = append(names, prompt.Name)
		}
		name := request.Params.Name
		if !slices.Contains(names, name) {
			return "", protocolError(d.InvalidRequest("There is no prompt " + validate.Quote(name) + validate.Hint(name, names)))
		}
		return name, nil
	case *mcp.ReadResourceRequest:
		resource := d.resource(request.Params.URI)
		if resource.Name == "" {
			return "", mcp.ResourceNotFoundError(validate.Clip(request.Params.URI, maxEchoedURI))
		}
		return resource.URI, nil
	}
	return "", nil
}

// toolReply is mcp.CallToolResult without its nested marshallers, each of which
// would have encoding/json scan the whole reply once more. For the same reason
// StructuredContent is the value: encoding it is cheaper than scanning its JSON.
type toolReply struct {
	mcp.ResultBase
	Content           [1]textContent `json:"content"`
	StructuredContent any            `json:"structuredContent,omitempty"`
	IsError           bool           `json:"isError,omitempty"`
	ResultType        string         `json:"resultType,omitempty"`
}

type textContent struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func (d *Dispatcher) answer(ctx context.Context, request *mcp.CallToolRequest) (mcp.Result, error) {
	if _, ok := tokenFrom(ctx); !ok && request.Extra != nil {
		ctx = WithToken(ctx, BearerToken(request.Extra.Header.Get("Authorization")))
	}
	result, failure := d.Call(ctx, request.Params.Name, request.Params.Arguments)
	if d.tools[request.Params.Name] == nil {
		return nil, protocolError(failure)
	}
	if failure != nil {
		result.Text = string(failure.Envelope())
	}
	if results := splice.From(ctx); results != nil && result.Value != nil {
		result.Text, result.Value = results.Hold(result.Text)
	}
	reply := &toolReply{
		Content:           [1]textContent{{Type: "text", Text: result.Text}},
		StructuredContent: result.Value,
		IsError:           failure != nil,
	}
	if request.ProtocolVersion() >= firstVersionWithResultType {
		reply.ResultType = "complete"
	}
	return reply, nil
}

// protocolError is a failure outside a tool, where MCP has only JSON-RPC errors.
func protocolError(failure *Error) error {
	code := int64(jsonrpc.CodeInternalError)
	if failure.Code == CodeInvalidRequest {
		code = jsonrpc.CodeInvalidParams
	}
	return &jsonrpc.Error{Code: code, Message: failure.Message, Data: failure.Envelope()}
}

func protocolErrorCode(err error) Code {
	if err == nil {
		return ""
	}
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok {
		if failure, ok := ParseEnvelope(wire.Data); ok {
			return failure.Code
		}
	}
	return CodeInvalidRequest // The SDK refused it.
}
