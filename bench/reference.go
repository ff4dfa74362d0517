package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/generated"
)

// The servers that do no work, and answer every call with the reply in a file.
const (
	stockServer = "stock" // the SDK as its README uses it: a typed tool
	bareServer  = "bare"  // net/http alone
)

func serveReference(kind, replyFile, addr string) error {
	reply, err := os.ReadFile(replyFile)
	if err != nil {
		return err
	}
	var endpoint http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(reply)
	})
	if kind == stockServer {
		if endpoint, err = stockEndpoint(reply); err != nil {
			return err
		}
	}
	routes := http.NewServeMux()
	routes.Handle("/mcp", endpoint)
	routes.HandleFunc("/readyz", func(http.ResponseWriter, *http.Request) {})
	return http.ListenAndServe(addr, routes)
}

func stockEndpoint(reply []byte) (http.Handler, error) {
	var fixed struct {
		Result struct {
			StructuredContent generated.SearchDevelopersOutput
		}
	}
	if err := json.Unmarshal(reply, &fixed); err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: stockServer, Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: generated.ToolSearchDevelopers},
		func(context.Context, *mcp.CallToolRequest, generated.SearchDevelopersInput) (*mcp.CallToolResult, generated.SearchDevelopersOutput, error) {
			return nil, fixed.Result.StructuredContent, nil
		})
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options), nil
}
