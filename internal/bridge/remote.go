package bridge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/internal/server"
)

const (
	callTimeout = 30 * time.Second
	// The code with which the SDK's client reports a failure of HTTP, as opposed to an answer.
	codeRejectedByTransport = -32005
)

var errUnreachable = errors.New("the DevGlobe server did not answer")

// Remote is a DevGlobe server. It is first contacted by the first request.
type Remote struct {
	client    *mcp.Client
	transport *mcp.StreamableClientTransport

	mu      sync.Mutex
	session *mcp.ClientSession
}

// NewRemote takes the server's address, with or without the /mcp at its end, and a token, which may be empty.
func NewRemote(address, token string, self *mcp.Implementation) (*Remote, error) {
	endpoint, err := url.Parse(strings.TrimSpace(address))
	if err != nil || endpoint.Hostname() == "" || endpoint.User != nil {
		return nil, errors.New("it must look like https://example.org")
	}
	if onLoopback := endpoint.Scheme == "http" && server.IsLoopback(endpoint.Hostname()); endpoint.Scheme != "https" && !onLoopback {
		return nil, errors.New("it must use https, unless the server is on this machine")
	}
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/mcp") + "/mcp"
	return &Remote{
		client: mcp.NewClient(self, nil),
		transport: &mcp.StreamableClientTransport{
			Endpoint:             endpoint.String(),
			HTTPClient:           &http.Client{Transport: bearer{endpoint: endpoint, token: strings.TrimSpace(token)}},
			DisableStandaloneSSE: true,
		},
	}, nil
}

// do returns the remote server's answer, which may be a protocol error, or else errUnreachable.
func (r *Remote) do(ctx context.Context, send sender) (mcp.Result, error) {
	bounded, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	session, err := r.connect(bounded)
	if err != nil {
		return nil, unreachable(err)
	}
	result, err := send(bounded, session)
	if err == nil || ctx.Err() != nil {
		return result, err
	}
	if answer, ok := errors.AsType[*jsonrpc.Error](err); ok && answer.Code != codeRejectedByTransport {
		return nil, answer
	}
	r.forget(session)
	return nil, unreachable(err)
}

func (r *Remote) connect(ctx context.Context) (_ *mcp.ClientSession, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.session == nil {
		r.session, err = r.client.Connect(ctx, r.transport, nil)
	}
	return r.session, err
}

// forget makes the next request start afresh, as a session does not outlive every kind of failure.
func (r *Remote) forget(session *mcp.ClientSession) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.session == session {
		r.session = nil
		go session.Close() // it waits for other calls in flight
	}
}

// unreachable keeps a cause that helps to mend the set-up, such as a refused connection or a bad certificate.
func unreachable(cause error) error {
	if failure, ok := errors.AsType[*url.Error](cause); ok {
		return fmt.Errorf("%w (%w)", errUnreachable, failure.Err)
	}
	return errUnreachable
}

// bearer sends the token to the configured server alone, wherever a redirect points.
type bearer struct {
	endpoint *url.URL
	token    string
}

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	if b.token != "" && r.URL.Scheme == b.endpoint.Scheme && r.URL.Host == b.endpoint.Host {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+b.token)
	}
	return http.DefaultTransport.RoundTrip(r)
}
