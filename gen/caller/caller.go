// Package caller tells a handler who is calling. It imports neither the SDK nor net/http, so any package may use it.
package caller

import "context"

// Caller is who made a call.
type Caller struct {
	// Key is the same for all calls of one caller, for giving each a fair share. It may be an address: never log it.
	Key string
	// Authenticated is true if the call came over HTTP with a valid token.
	Authenticated bool
	// OverHTTP is false on stdio, and for a call from within the program.
	OverHTTP bool
}

// Anonymous reports whether the caller is a stranger: over HTTP, without a valid token.
func (c Caller) Anonymous() bool { return c.OverHTTP && !c.Authenticated }

type contextKey struct{}

// With returns a context whose calls are made by c.
func With(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, contextKey{}, c)
}

// From returns who is calling. Without an HTTP request, that is whoever runs the program, with the key "local".
func From(ctx context.Context) Caller {
	if c, ok := ctx.Value(contextKey{}).(Caller); ok {
		return c
	}
	return Caller{Key: "local"}
}
