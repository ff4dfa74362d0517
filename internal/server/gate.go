package server

import (
	"context"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/consent"
)

// Gate tells callers apart and limits them. The edge notes who is calling, and [Gate.Admit] decides for each
// call, so that a refusal comes in the form that the caller expects and every call of a batch counts.
type Gate struct {
	agents   consent.Keys
	trusted  []netip.Prefix
	limiter  *rateLimiter
	inFlight atomic.Int64
}

// NewGate allows each caller so many calls a minute; 0 is no limit. An agent with a token is a caller of its own.
func NewGate(perMinute int, trustedProxies []netip.Prefix, agents consent.Keys) *Gate {
	return &Gate{agents: agents, trusted: trustedProxies, limiter: newRateLimiter(perMinute)}
}

// A visit is one HTTP request, as the calls that it carries see it.
type visit struct {
	request    context.Context
	caller     string
	overloaded bool
	paid       bool // a page pays once, whatever tools it calls
}

type visitKey struct{}

func visitOf(ctx context.Context) *visit {
	v, _ := ctx.Value(visitKey{}).(*visit)
	return v
}

// Caller names who made the HTTP request behind a call. It may be an address, so it must not be logged as it is.
func Caller(ctx context.Context) string {
	if v := visitOf(ctx); v != nil {
		return v.caller
	}
	return ""
}

// enter counts a request as in flight while it is served, and puts its visit and token in the context.
func (g *Gate) enter(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{request: r.Context(), overloaded: g.inFlight.Add(1) > maxInFlight}
		defer g.inFlight.Add(-1)
		token := dispatch.BearerToken(r.Header.Get("Authorization"))
		if agent, ok := g.agents.Authenticate(token); ok {
			v.caller = "agent " + agent.ID
		} else {
			v.caller = callerAddress(r, g.trusted)
		}
		ctx := context.WithValue(dispatch.WithToken(r.Context(), token), visitKey{}, v)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// Admit returns the error envelope for a call that is past a limit. A call that came by no HTTP request passes.
func (g *Gate) Admit(ctx context.Context) error {
	v := visitOf(ctx)
	if v == nil || v.paid {
		return nil
	}
	if v.overloaded {
		return generated.Unavailable(time.Second, "The server is busy with too many calls at once. Try again in a moment.")
	}
	if wait := g.limiter.take(v.caller, time.Now()); wait > 0 {
		return generated.RateLimited(wait, "Too many calls: the limit is %d a minute. Wait, then try again.", g.limiter.perMinute)
	}
	return nil
}
