package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"github.com/devglobe-mcp/devglobe/gen/discovery"
)

func TestEveryLinkOfTheServedDocsLeadsSomewhere(t *testing.T) {
	server, _ := serveDemo(t)
	followLinks(t, server.URL)
}

func TestEveryLinkOfTheStaticSiteLeadsSomewhere(t *testing.T) {
	root := t.TempDir()
	host := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer host.Close()
	run(t, nil, "site", "--base-url", host.URL+"/globe/", "--out", filepath.Join(root, "globe"), "--site-url", "https://server.test")
	followLinks(t, host.URL+"/globe")
}

// A crawler follows the links that stay on one host. One into the repository must name a file of this checkout.
type crawler struct {
	*testing.T
	base       string
	repository string
	anchors    map[string]map[string]bool // by the address of a page that was fetched
}

func followLinks(t *testing.T, base string) {
	card := decodeReply[discovery.Card](t, get(t, base+discovery.CardPath))
	c := crawler{T: t, base: base, repository: card.Repository.URL + "/blob/HEAD/", anchors: map[string]map[string]bool{}}
	start, _ := url.Parse(base + discovery.DocsPath)
	c.follow(start, start.String())

	for folder, under := range map[string]string{"../docs": "", "../generated/docs": "", "../generated/docs/tools": "tools/", "../gen/docs": "generator/"} {
		pages, _ := filepath.Glob(folder + "/*.md")
		for _, page := range pages {
			name := under + filepath.Base(page)
			for _, form := range []string{name, strings.TrimSuffix(name, ".md")} {
				if c.anchors[base+discovery.DocsPath+form] == nil {
					t.Errorf("no link leads to %s", form)
				}
			}
		}
	}
}

func (c crawler) follow(from *url.URL, link string) {
	target, err := from.Parse(link)
	if err != nil {
		c.Errorf("%s: %v", from, err)
		return
	}
	fragment := target.Fragment
	target.Fragment = ""
	address := target.String()
	if file, ok := strings.CutPrefix(address, c.repository); ok {
		if _, err := os.Stat(filepath.Join("..", file)); err != nil {
			c.Errorf("%s: %v", from, err)
		}
	}
	if target.Host != from.Host || address == c.base+discovery.EndpointPath {
		return
	}
	if c.anchors[address] == nil {
		c.visit(from, target)
	}
	// Markdown has the anchors of its HTML, which are checked there.
	if fragment != "" && !c.anchors[address][fragment] && !strings.HasSuffix(address, ".md") {
		c.Errorf("%s: %s has no anchor %q", from, address, fragment)
	}
}

var (
	quotedURL = regexp.MustCompile(`"(https?://[^"]+)"`)
	linkifier = goldmark.New(goldmark.WithExtensions(extension.Table,
		extension.NewLinkify(extension.WithLinkifyURLRegexp(regexp.MustCompile(`^https?://[^\s)]+`)))))
)

func (c crawler) visit(from, page *url.URL) {
	ids := map[string]bool{}
	c.anchors[page.String()] = ids
	r := get(c, page.String(), "Accept: text/html")
	if r.status != http.StatusOK {
		c.Errorf("%s: %s answers %d", from, page, r.status)
		return
	}
	isHTML := strings.HasPrefix(r.header.Get("Content-Type"), "text/html")
	var links []string
	switch {
	case isHTML && !strings.HasPrefix(page.String(), c.base+discovery.DocsPath): // a page of the product
		readLinks(c, r.body, ids)
	case isHTML:
		links = readLinks(c, r.body, ids)
	case strings.HasSuffix(page.Path, ".md") || strings.HasSuffix(page.Path, ".txt"):
		var rendered strings.Builder
		if err := linkifier.Convert([]byte(r.body), &rendered); err != nil {
			c.Fatal(err)
		}
		links = readLinks(c, rendered.String(), ids)
	case strings.HasPrefix(r.body, "{"):
		for _, match := range quotedURL.FindAllStringSubmatch(r.body, -1) {
			links = append(links, match[1])
		}
	}
	for _, link := range links {
		c.follow(page, link)
	}
}

// readLinks returns what a page links to or loads, and notes its ids.
func readLinks(tb testing.TB, page string, ids map[string]bool) (links []string) {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		tb.Fatal(err)
	}
	for node := range root.Descendants() {
		for _, attribute := range node.Attr {
			switch attribute.Key {
			case "href", "src":
				links = append(links, attribute.Val)
			case "id":
				ids[attribute.Val] = true
			}
		}
	}
	return links
}
