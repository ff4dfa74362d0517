// Package server is the edge: it checks hosts and origins, enforces limits, and routes each HTTP request
// to the MCP endpoint, the plain HTTP API, the discovery files or the pages. It holds stdio to the same limits.
package server

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"

	"github.com/devglobe-mcp/devglobe/gen/discovery"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/background"
	"github.com/devglobe-mcp/devglobe/internal/web/assets"
)

// Config is what the edge stands in front of, and whom it lets through.
type Config struct {
	SiteURL        string   // as ParseOrigin returns it
	AllowedHosts   []string // besides the site's and loopback
	AllowedOrigins []string // besides the site's, as ParseOrigin returns them

	Gate      *Gate
	Tools     *dispatch.Dispatcher
	Discovery *discovery.Set
	Docs      http.Handler
	Pages     Pages
	// Ready returns nil while the index is fit to answer.
	Ready  func() error
	Logger *slog.Logger
}

// Pages serves the site, and can turn a visitor away with a page of its own.
type Pages interface {
	http.Handler
	Refuse(w http.ResponseWriter, r *http.Request, status int, message string)
}

// New returns the handler for every path of the server.
func New(config Config) (http.Handler, error) {
	site, err := url.Parse(config.SiteURL)
	if err != nil {
		return nil, err
	}
	allowed := newAllowList(site, config.AllowedHosts, config.AllowedOrigins)
	gate, link := config.Gate, config.Discovery.Link()

	routes := http.NewServeMux()
	endpoint := advertise(link, allowed.allowOrigins("POST, OPTIONS", refuseRPC,
		readBody(refuseRPC, checkShape, gate.enter(mcpEndpoint(config.Tools.Server())))))
	routes.Handle("/mcp", endpoint)
	routes.Handle("/mcp/{$}", endpoint)
	routes.Handle("/api/", advertise(link, allowed.allowOrigins("GET, POST, OPTIONS", refuseAPI,
		readBody(refuseAPI, anyShape, gate.enter(config.Tools.HTTPHandler())))))
	for _, path := range config.Discovery.Paths() {
		routes.Handle(path, config.Discovery)
	}
	routes.HandleFunc("GET "+assets.Path, assets.Serve)
	docs := advertise(link, config.page(config.Docs))
	routes.Handle("/docs", docs)
	routes.Handle("/docs/", docs)
	routes.Handle("/", advertise(link, config.page(config.Pages)))

	return recoverPanics(config.Logger, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// Orchestrators probe by address, so health comes before the check of the host.
		switch {
		case r.URL.Path == "/healthz":
			reportHealth(w, nil)
		case r.URL.Path == "/readyz":
			reportHealth(w, config.Ready())
		case !allowed.allowsHost(r.Host):
			refusePlainly(w, http.StatusForbidden, "The server does not answer under this host name. Its operator can set DEVGLOBE_SITE_URL or DEVGLOBE_ALLOWED_HOSTS.")
		default:
			routes.ServeHTTP(w, r)
		}
	})), nil
}

// page counts a page as one call of its caller.
func (c Config) page(next http.Handler) http.Handler {
	return readBody(refusePlainly, anyShape, c.Gate.enter(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refused, ok := errors.AsType[*dispatch.Error](c.Gate.Admit(r.Context())); ok {
			w.Header().Set("Retry-After", strconv.Itoa(refused.RetryAfterSeconds))
			c.Pages.Refuse(w, r, refused.Status, refused.Message)
			return
		}
		visitOf(r.Context()).paid = true
		next.ServeHTTP(w, r)
	})))
}

func advertise(link string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Link", link)
		next.ServeHTTP(w, r)
	})
}

func reportHealth(w http.ResponseWriter, problem error) {
	w.Header().Set("Cache-Control", "no-store")
	if problem != nil {
		refusePlainly(w, http.StatusServiceUnavailable, problem.Error())
		return
	}
	fmt.Fprintln(w, "ok")
}

func refusePlainly(w http.ResponseWriter, status int, message string) {
	http.Error(w, message, status)
}

func refuseAPI(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(generated.InvalidRequest("%s", message).Envelope())
}

// recoverPanics logs where a handler panicked. net/http would log the caller's address and the panic's value too.
func recoverPanics(logger *slog.Logger, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := background.Guard(func() error {
			next.ServeHTTP(w, r)
			return nil
		})
		if err != nil {
			logger.Error("a request failed", "error", err)
			refusePlainly(w, http.StatusInternalServerError, "The server failed unexpectedly.")
		}
	})
}
