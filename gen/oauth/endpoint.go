package oauth

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/discovery"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/gen/serve"
)

const invalidToken = "invalid_token"

type keyIDKey struct{}

// KeyID returns the key that a call acts with, if it came to the OAuth endpoint with a valid token.
// The program's dispatch.Options.Authorize asks it before it looks at the token.
func KeyID(ctx context.Context) (id string, ok bool) {
	id, ok = ctx.Value(keyIDKey{}).(string)
	return id, ok
}

// Identify returns the key behind an access token, for serve.Config.Identify. It does not check that the grant still holds.
func (s *Server) Identify(r *http.Request, token string) (keyID string, ok bool) {
	access, ok := s.read(forAccess, token)
	return access.KeyID, ok && strings.TrimSuffix(r.URL.Path, "/") == discovery.OAuthEndpointPath
}

// guard answers 401 for a token that is not valid, and for a protected call without one. Only that status starts a sign-in.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls := serve.Calls(r)
		if token := dispatch.BearerToken(r.Header.Get("Authorization")); token != "" {
			keyID, err := s.keyOf(r.Context(), token)
			if isRefusal(err) {
				s.challenge(w, calls, invalidToken, "The token has expired or was revoked. Sign in again.")
				return
			} else if err != nil {
				s.logOutage(err)
				refuseCall(w, http.StatusServiceUnavailable, calls, dispatch.Unavailable.Errorf(0, outageMessage), nil)
				return
			}
			r = r.WithContext(s.withKey(r.Context(), keyID))
		} else {
			for i, call := range calls {
				if s.config.Tools.SchemeOf(call.Method, call.Params) == s.config.Scheme {
					s.challenge(w, calls[i:], "insufficient_scope", "This needs a sign-in, with a token from the server's operator.")
					return
				}
			}
		}
		if len(calls) == 1 && calls[0].Method == "tools/list" {
			s.listTools(w, r, next)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) withKey(ctx context.Context, keyID string) context.Context {
	if _, isToken := s.config.Keys.(ownTokens); isToken {
		return dispatch.WithToken(ctx, keyID)
	}
	return context.WithValue(ctx, keyIDKey{}, keyID)
}

// keyOf takes a key's own token too, so that this endpoint serves every client.
func (s *Server) keyOf(ctx context.Context, token string) (keyID string, err error) {
	if access, ok := s.read(forAccess, token); ok {
		return access.KeyID, s.checkGrant(ctx, access)
	}
	return s.config.Keys.ID(ctx, token)
}

// challenge says how to sign in twice: Claude and VS Code read the header, and ChatGPT the result's _meta.
func (s *Server) challenge(w http.ResponseWriter, calls []*jsonrpc.Request, code, message string) {
	header := fmt.Sprintf("Bearer resource_metadata=%q, scope=%q", s.config.SiteURL+discovery.ResourceMetadataPath, s.config.Scheme)
	challenge := fmt.Sprintf("%s, error=%q, error_description=%q", header, code, message)
	// By RFC 6750 the header names no error when no token was sent. ChatGPT needs one either way.
	if code == invalidToken {
		header = challenge
	}
	w.Header().Set("WWW-Authenticate", header)
	failure := &dispatch.Error{Code: dispatch.CodeAuthenticationRequired, Message: message}
	refuseCall(w, http.StatusUnauthorized, calls, failure, mcp.Meta{"mcp/www_authenticate": []string{challenge}})
}

// toolFailure is a tool's error in a form that every protocol version reads.
type toolFailure struct {
	Meta       mcp.Meta      `json:"_meta,omitempty"`
	ResultType string        `json:"resultType"`
	IsError    bool          `json:"isError"`
	Content    []mcp.Content `json:"content"`
}

// refuseCall answers the first of a request's calls.
func refuseCall(w http.ResponseWriter, status int, calls []*jsonrpc.Request, failure *dispatch.Error, meta mcp.Meta) {
	reply := &jsonrpc.Response{Error: &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: failure.Message, Data: failure.Envelope()}}
	if len(calls) > 0 {
		if reply.ID = calls[0].ID; calls[0].Method == "tools/call" {
			reply.Error = nil
			reply.Result, _ = json.Marshal(toolFailure{meta, "complete", true, []mcp.Content{&mcp.TextContent{Text: string(failure.Envelope())}}})
		}
	}
	body, _ := jsonrpc.EncodeMessage(reply) // Texts always encode.
	sendJSON(w, status, json.RawMessage(body))
}
