package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/gen/serve"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/handlers"
	"github.com/devglobe-mcp/devglobe/wellknown"
)

// The servers that do no work, and answer every call with the reply in a file.
const (
	stockServer     = "stock"     // the SDK as its README uses it: a typed tool
	frameworkServer = "framework" // gen/serve and the generated code
	bareServer      = "bare"      // net/http alone
)

func serveReference(kind, replyFile, addr string) error {
	reply, err := os.ReadFile(replyFile)
	if err != nil {
		return err
	}
	var fixed struct{ Result fixedSearch }
	if err := json.Unmarshal(reply, &fixed); err != nil {
		return err
	}
	if kind == frameworkServer {
		return serveFramework(fixed.Result, addr)
	}
	var endpoint http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(reply)
	})
	if kind == stockServer {
		endpoint = stockEndpoint(fixed.Result)
	}
	routes := http.NewServeMux()
	routes.Handle("/mcp", endpoint)
	routes.HandleFunc("/readyz", func(http.ResponseWriter, *http.Request) {})
	return http.ListenAndServe(addr, routes)
}

// fixedSearch is a result, and the handlers that answer every search with it.
type fixedSearch struct {
	*handlers.Handlers
	StructuredContent generated.SearchDevelopersOutput
}

func (f fixedSearch) SearchDevelopers(context.Context, generated.SearchDevelopersInput) (*generated.SearchDevelopersOutput, error) {
	return &f.StructuredContent, nil
}

func serveFramework(fixed fixedSearch, addr string) error {
	site := "http://" + addr
	tools, toolsErr := generated.New(fixed, dispatch.Options{})
	files, filesErr := wellknown.New(site)
	listener, err := net.Listen("tcp", addr)
	if err := errors.Join(toolsErr, filesErr, err); err != nil {
		return err
	}
	server, err := serve.New(serve.Config{Tools: tools, Discovery: files, SiteURL: site, CallsPerMinute: serve.NoLimit})
	if err != nil {
		return err
	}
	return server.Serve(context.Background(), listener)
}

func stockEndpoint(fixed fixedSearch) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: stockServer, Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: generated.ToolSearchDevelopers},
		func(context.Context, *mcp.CallToolRequest, generated.SearchDevelopersInput) (*mcp.CallToolResult, generated.SearchDevelopersOutput, error) {
			return nil, fixed.StructuredContent, nil
		})
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)
}
