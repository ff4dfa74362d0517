// Package site publishes the hand-written manual and the generated reference under /docs/: as Markdown for agents and as HTML for browsers.
package site

import (
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"

	manual "github.com/devglobe-mcp/devglobe/docs"
	"github.com/devglobe-mcp/devglobe/gen/discovery"
	reference "github.com/devglobe-mcp/devglobe/generated/docs"
	"github.com/devglobe-mcp/devglobe/internal/web/assets"
	"github.com/devglobe-mcp/devglobe/wellknown"
)

var projectFolders = []folder{
	{path: "docs", files: manual.Files},
	{path: "generated/docs", files: reference.Files},
}

// New returns the handler for /docs and everything below it, on a server at siteURL.
func New(siteURL string) (http.Handler, error) {
	addresses, err := discovery.ServedAt(siteURL)
	if err != nil {
		return nil, err
	}
	discoveryFiles, err := wellknown.At(addresses)
	if err != nil {
		return nil, err
	}
	return newHandler(projectFolders, frame{addresses: addresses, card: discoveryFiles.Card(), served: true}), nil
}

type handler struct {
	site func() (*site, error) // built on first use, so that start-up does not wait for it
}

func newHandler(folders []folder, f frame) handler {
	return handler{site: sync.OnceValues(func() (*site, error) { return build(folders, f) })}
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	site, err := h.site()
	if err != nil {
		http.Error(w, fmt.Sprintf("The docs of this build are broken: %v", err), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Security-Policy", assets.ContentSecurityPolicy)
	name := strings.Trim(strings.TrimPrefix(r.URL.Path, strings.TrimSuffix(discovery.DocsPath, "/")), "/")
	if file, ok := site.files[name]; ok {
		file.ServeHTTP(w, r)
		return
	}
	if name == "" {
		name = indexSlug
	}
	w.Header().Add("Vary", "Accept")
	if page, ok := site.pages[name]; ok {
		page.choose(r).ServeHTTP(w, r)
		return
	}
	notFound := site.notFound.choose(r)
	w.Header().Set("Content-Type", notFound.ContentType)
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(notFound.Body)
}

// forms is one page in both of its forms.
type forms struct{ html, markdown discovery.File }

// choose returns HTML only to a client that names it and prefers it. Browsers do; agents and curl get Markdown.
func (f forms) choose(r *http.Request) discovery.File {
	accept := strings.Join(r.Header.Values("Accept"), ",")
	if quality(accept, "text/html") > quality(accept, "text/markdown") {
		return f.html
	}
	return f.markdown
}

// quality returns the weight that an Accept header gives a media type by name.
func quality(accept, mediaType string) float64 {
	for entry := range strings.SplitSeq(accept, ",") {
		name, parameters, err := mime.ParseMediaType(entry)
		if err != nil || name != mediaType {
			continue
		}
		if weight, err := strconv.ParseFloat(parameters["q"], 64); err == nil {
			return weight
		}
		return 1
	}
	return 0
}
