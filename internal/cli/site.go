package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/devglobe-mcp/devglobe/gen/discovery"
	"github.com/devglobe-mcp/devglobe/internal/site"
)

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
	count, err := site.Write(c.Out, discovery.Addresses{Server: server, Documents: documents})
	if err != nil {
		return err
	}
	fmt.Fprintf(con.out, "Wrote %d files to %s, to be hosted at %s.\nThey tell clients to connect to %s%s; --site-url changes that.\n",
		count, c.Out, documents.URL, server.URL, discovery.EndpointPath)
	return nil
}
