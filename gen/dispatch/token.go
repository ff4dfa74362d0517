package dispatch

import (
	"context"
	"strings"
)

type tokenKey struct{}

// WithToken returns a context whose tool calls are authorised by token. Without
// it, a call over HTTP uses the request's Authorization header.
func WithToken(ctx context.Context, token string) context.Context {
	return context.WithValue(ctx, tokenKey{}, token)
}

// Accepts reports whether Options.Authorize lets the token use any of the protected tools.
func (d *Dispatcher) Accepts(ctx context.Context, token string) bool {
	asked := map[string]bool{"": true}
	for _, tool := range d.spec.Tools {
		if !asked[tool.Auth] {
			asked[tool.Auth] = true
			if _, err := d.authorize(WithToken(ctx, token), tool.Auth); err == nil {
				return true
			}
		}
	}
	return false
}

// BearerToken returns the token in an Authorization header, or "" if it holds none.
func BearerToken(header string) string {
	scheme, token, _ := strings.Cut(strings.TrimSpace(header), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func tokenFrom(ctx context.Context) (token string, ok bool) {
	token, ok = ctx.Value(tokenKey{}).(string)
	return token, ok
}
