package cli

import (
	"cmp"
	"context"
	"fmt"

	manual "github.com/devglobe-mcp/devglobe/docs"
	"github.com/devglobe-mcp/devglobe/gen/discovery"
	generatorManual "github.com/devglobe-mcp/devglobe/gen/docs"
	"github.com/devglobe-mcp/devglobe/gen/serve/docsite"
	reference "github.com/devglobe-mcp/devglobe/generated/docs"
	"github.com/devglobe-mcp/devglobe/internal/web/assets"
	"github.com/devglobe-mcp/devglobe/wellknown"
)

var docsConfig = docsite.Config{
	Folders: []docsite.Folder{
		{Path: "docs", Files: manual.Files},
		{Path: "generated/docs", Files: reference.Files},
		{Path: "gen/docs", Files: generatorManual.Files, Under: "generator"},
	},
	Assets: assets.Files,
	Links: []docsite.Link{
		{Title: "Search", URL: "/"},
		{Title: "For agents", URL: "/agents"},
		{Title: "Docs", URL: discovery.DocsPath},
		{Title: "Account", URL: "/account"},
	},
}

type siteCommand struct {
	BaseURL string `required:"" placeholder:"URL" help:"Where the folder will be hosted. It may have a path."`
	Out     string `required:"" placeholder:"DIR" help:"The folder to write into."`
	SiteURL string `env:"DEVGLOBE_SITE_URL" placeholder:"URL" help:"The server that the pages tell clients to connect to. The default is the base URL."`
}

func (c *siteCommand) Run(_ context.Context, con console) error {
	documents, err := discovery.ParseAddress(c.BaseURL)
	if err != nil {
		return fmt.Errorf("--base-url: %w", err)
	}
	server, err := discovery.ParseAddress(cmp.Or(c.SiteURL, c.BaseURL))
	if err != nil {
		return fmt.Errorf("--site-url (DEVGLOBE_SITE_URL): %w", err)
	}
	files, err := wellknown.At(discovery.Addresses{Server: server, Documents: documents})
	if err != nil {
		return err
	}
	count, err := docsite.Write(c.Out, docsConfig, files)
	if err != nil {
		return err
	}
	fmt.Fprintf(con.out, "Wrote %d files to %s, to be hosted at %s.\nThey tell clients to connect to %s%s; --site-url changes that.\n",
		count, c.Out, documents.URL, server.URL, discovery.EndpointPath)
	return nil
}
