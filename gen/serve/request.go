package serve

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/devglobe-mcp/devglobe/gen/caller"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

// request is one HTTP request, as the calls that it carries see it.
type request struct {
	server     *Server
	ctx        context.Context // ends when the client has gone
	body       []byte
	caller     caller.Caller
	overloaded bool
	charged    bool // for all of its calls
}

type requestKey struct{}

func requestOf(ctx context.Context) *request {
	r, _ := ctx.Value(requestKey{}).(*request)
	return r
}

// Body returns the whole body of a request that a [Server] has passed to a route, and leaves it unread.
func Body(r *http.Request) []byte { return requestOf(r.Context()).body }

// receive takes in the whole body first, so that a slow sender is not a call in flight.
// Then it puts the caller, their token and their limit in the context.
func (s *Server) receive(refuse RefuseFunc, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			refuse(w, r, http.StatusRequestEntityTooLarge, tooLarge)
			return
		}
		if err != nil {
			refuse(w, r, http.StatusRequestTimeout, "The request did not arrive whole and in time.")
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))

		token := dispatch.BearerToken(r.Header.Get("Authorization"))
		received := &request{server: s, ctx: r.Context(), body: body, caller: s.identify(r, token), overloaded: s.inFlight.Add(1) > maxInFlight}
		defer s.inFlight.Add(-1)
		ctx := context.WithValue(r.Context(), requestKey{}, received)
		ctx = dispatch.WithLimit(dispatch.WithToken(caller.With(ctx, received.caller), token), received.charge)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (s *Server) identify(r *http.Request, token string) caller.Caller {
	if token != "" && s.config.Identify != nil {
		if id, ok := s.config.Identify(r, token); ok {
			return caller.Caller{Key: "agent " + id, Authenticated: true, OverHTTP: true}
		}
	}
	return caller.Caller{Key: callerAddress(r, s.config.TrustedProxies), OverHTTP: true}
}

// charge counts one call, or returns the error for one that is past a limit. The dispatcher asks for each call,
// so that a refusal comes in the form that the caller expects and every call of a batch counts.
func (r *request) charge() error {
	if r.charged {
		return nil
	}
	if r.overloaded {
		return dispatch.Unavailable.Errorf(time.Second, "The server is busy with too many calls at once. Try again in a moment.")
	}
	limiter := r.server.limiter
	if wait := limiter.take(r.caller.Key, time.Now()); wait > 0 {
		return dispatch.RateLimited.Errorf(wait, "Too many calls: the limit is %d a minute. Wait, then try again.", limiter.perMinute)
	}
	return nil
}
