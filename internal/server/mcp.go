package server

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

// mcpEndpoint serves stateless Streamable HTTP with JSON replies.
func mcpEndpoint(server *mcp.Server) http.Handler {
	server.AddReceivingMiddleware(cancelOnDisconnect)
	streamable := dispatch.Splice(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:    true,
		JSONResponse: true,
		// The SDK's check refuses a public name behind a local proxy. The edge has its own lists.
		DisableLocalhostProtection: true,
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The SDK insists that a client accept event streams too, although the reply is JSON.
		r.Header.Set("Accept", "application/json, text/event-stream")
		var body bytes.Buffer
		r.Body = io.NopCloser(io.TeeReader(r.Body, &body))
		reply := &plainErrorCatcher{ResponseWriter: w}
		streamable.ServeHTTP(reply, r)
		if reply.status != 0 {
			reply.restate(body.Bytes())
		}
	})
}

// plainErrorCatcher holds back the errors that the SDK writes as plain text, which a client cannot read.
type plainErrorCatcher struct {
	http.ResponseWriter
	status int
	text   strings.Builder
}

func (c *plainErrorCatcher) WriteHeader(status int) {
	if status >= http.StatusBadRequest && strings.HasPrefix(c.Header().Get("Content-Type"), "text/plain") {
		c.status = status
		return
	}
	c.ResponseWriter.WriteHeader(status)
}

func (c *plainErrorCatcher) Write(p []byte) (int, error) {
	if c.status != 0 {
		return c.text.Write(p)
	}
	// The SDK writes a JSON reply in one piece. With its length known, it is not sent in chunks.
	if c.Header().Get("Content-Type") == "application/json" {
		c.Header().Set("Content-Length", strconv.Itoa(len(p)))
	}
	return c.ResponseWriter.Write(p)
}

func (c *plainErrorCatcher) Unwrap() http.ResponseWriter { return c.ResponseWriter }

// restate sends the error that was held back as JSON-RPC.
func (c *plainErrorCatcher) restate(body []byte) {
	status, id := c.status, idOf(body)
	failure := &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: strings.TrimSpace(c.text.String())}
	if _, malformed := decodeMessages(body); malformed != nil && status == http.StatusBadRequest {
		failure = malformed
	} else if strings.HasPrefix(failure.Message, "JSON RPC not handled") && id.IsValid() {
		status, failure = http.StatusOK, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "The server has no such method."}
	}
	sendRPCError(c.ResponseWriter, status, id, failure)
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
	sendRPCError(w, status, jsonrpc.ID{}, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: message})
}

func sendRPCError(w http.ResponseWriter, status int, id jsonrpc.ID, failure *jsonrpc.Error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(encodeError(id, failure))
}
