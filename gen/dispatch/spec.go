// Package dispatch runs the server that generated code describes. Every tool
// call, whatever its transport, takes one path: admit the caller, read the
// arguments, validate them, authorise, call the handler, reply.
package dispatch

import (
	"context"
	"log/slog"
	"time"
)

// Spec is everything that a folder of definitions says. Generated code fills it in.
type Spec struct {
	Name, Title, Version, Instructions string

	Listing   []byte // The tools as a tools/list result, in JSON.
	Errors    []ErrorKind
	Tools     []Tool
	Prompts   []Prompt
	Resources []Resource
}

// Tool binds a tool of the listing to its handler.
type Tool struct {
	Name    string
	Auth    string // The scheme that protects it; empty for a public tool.
	Route   Route  // Zero if it is not served as plain HTTP.
	Errors  []Code // Those that its handler may answer with.
	Handler Handler
}

// Route is a tool's place in the plain HTTP API.
type Route struct {
	Method string
	Path   string // As net/http writes patterns: /api/notes/{id}.
	Status int    // Of a success.
}

// Prompt is a text/template and the string arguments that it takes.
type Prompt struct {
	Name, Title, Description string

	Arguments []PromptArgument
	Input     string // JSON Schema of the arguments.
	Template  string
}

// PromptArgument describes an argument to clients.
type PromptArgument struct {
	Name, Title, Description string

	Required bool
}

// Resource is a text that clients can read.
type Resource struct {
	Name, URI, Title, Description, MIMEType string

	Text string
	Read func(context.Context) (string, error) // If set, it is called in place of Text.
}

// Options are what the program around a Dispatcher decides. The zero value
// serves the public tools and refuses the protected ones.
type Options struct {
	// Admit runs first in every tool call, and can refuse it: a rate limit, a readiness check.
	Admit func(ctx context.Context, tool string) error

	// Authorize runs before the handler of a protected tool, which gets the
	// context it returns. The token is empty if the caller sent none.
	Authorize func(ctx context.Context, scheme, token string) (context.Context, error)

	// MapError may give an error that is not an *Error a meaning for the caller.
	// What it returns nil for is masked. Either way the original is logged.
	MapError func(error) *Error

	// Observe gets one event for each MCP method call and each Call.
	Observe func(context.Context, Event)

	// Logger gets unexpected failures. The default is slog.Default().
	Logger *slog.Logger

	// ValidateResults fails a call whose result does not fit the tool's output
	// schema, or whose handler answers with an error code that the tool does not
	// list. It costs more than most handlers do: set it in tests and development.
	ValidateResults bool
}

// Event describes a finished call. It holds no text that came from the caller.
type Event struct {
	Method      string // Such as "tools/call".
	Name        string // A declared tool's or prompt's name, or a resource's URI; otherwise empty.
	ErrorCode   Code   // Empty on success.
	Duration    time.Duration
	ResultCount *int // The result's resultCount field, if it has one.
}

// Outcome is "success" or "error".
func (e Event) Outcome() string {
	if e.ErrorCode != "" {
		return "error"
	}
	return "success"
}
