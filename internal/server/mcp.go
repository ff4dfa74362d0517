package server

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// mcpEndpoint serves stateless Streamable HTTP with JSON replies.
func mcpEndpoint(server *mcp.Server) http.Handler {
	server.AddReceivingMiddleware(cancelOnDisconnect)
	streamable := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:    true,
		JSONResponse: true,
		// The SDK's check refuses a public name behind a local proxy. The edge has its own lists.
		DisableLocalhostProtection: true,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The SDK insists that a client accept event streams too, although the reply is JSON.
		r.Header.Set("Accept", "application/json, text/event-stream")
		streamable.ServeHTTP(w, r)
	})
}

// cancelOnDisconnect ends a call whose client has gone, which the SDK does only for the newest protocol version.
func cancelOnDisconnect(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if v := visitOf(ctx); v != nil {
			var cancel context.CancelFunc
			ctx, cancel = context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(v.request, cancel)()
		}
		return next(ctx, method, request)
	}
}

// refuseRPC answers a request that was refused before its id was read.
func refuseRPC(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(struct {
		Version string        `json:"jsonrpc"`
		Error   jsonrpc.Error `json:"error"`
	}{"2.0", jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: message}})
}
