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
